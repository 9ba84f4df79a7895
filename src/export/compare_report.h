#pragma once

#include <span>
#include <string>
#include <string_view>

#include "whorl/compare.h"

namespace whorl::exporting {

std::string_view name_of(FileComparison::Outcome outcome);

/// See whorl::describe.
std::string describe_comparison(const FileComparison& file, const CompareOptions& options);

/// The XML that CI services show, as one suite with a test for each file.
std::string junit_report(std::span<const FileComparison> files, std::string_view suite,
                         const CompareOptions& options);

}  // namespace whorl::exporting
