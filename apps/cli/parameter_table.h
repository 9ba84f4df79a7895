#pragma once

#include <string>
#include <vector>

#include "whorl/parameter.h"

namespace whorl::cli {

/// A table with a line for each parameter, or a line that says there are none.
std::string describe(const std::vector<Parameter>& parameters);

}  // namespace whorl::cli
