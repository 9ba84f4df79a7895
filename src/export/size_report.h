#pragma once

#include <cstdint>
#include <string>

#include "export/plan.h"

namespace whorl::exporting {

/// Such as "940 bytes" or "3.21 MB", where a megabyte is a million.
std::string in_units(std::int64_t bytes);

/// Says how large the plan's file is, or its numbered files together. A pipe or device has no
/// size. Returns the bytes that it reported.
std::int64_t report_size(const Plan& plan);

}  // namespace whorl::exporting
