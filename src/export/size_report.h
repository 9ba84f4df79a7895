#pragma once

#include <cstdint>

#include "export/plan.h"

namespace whorl::exporting {

/// Says how large the plan's file is, or its numbered files together. A pipe or device has no
/// size. Returns the bytes that it reported.
std::int64_t report_size(const Plan& plan);

}  // namespace whorl::exporting
