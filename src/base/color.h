#pragma once

#include "whorl/color.h"

namespace whorl {

/// See parse_color.
std::optional<Color> read_color(std::string_view text);

}  // namespace whorl
