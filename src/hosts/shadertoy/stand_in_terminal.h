#pragma once

#include <memory>

#include "graph/texture_input.h"

namespace whorl::hosts {

constexpr int terminal_columns = 80;
constexpr int terminal_rows = 24;

/// A picture of a terminal with some lines of coloured text on a dark background.
std::shared_ptr<const Texels> stand_in_terminal();

}  // namespace whorl::hosts
