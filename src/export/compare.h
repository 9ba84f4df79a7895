#pragma once

#include "whorl/compare.h"

namespace whorl::exporting {

/// See compare_pictures. Throws Failure.
Comparison compare_files(const std::filesystem::path& first, const std::filesystem::path& second,
                         const CompareOptions& options);

}  // namespace whorl::exporting
