#pragma once

#include <filesystem>
#include <vector>

#include "whorl/compare.h"

namespace whorl::exporting {

/// See whorl::compare_files. Throws Failure.
std::vector<FileComparison> compare_paths(const std::filesystem::path& first,
                                          const std::filesystem::path& second,
                                          const CompareOptions& options);

}  // namespace whorl::exporting
