#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whorl::render {

/// Maps the share of the time between two key frames that has passed to the share of the change.
/// It is called for shares from 0 up to 1, and may overshoot.
using Easing = std::function<double(double)>;

/// The plainest first.
std::vector<std::pair<std::string, Easing>> named_easings();

/// Reads a name such as `ease-out` or `ease-in-out-back`, or `cubic-bezier(x1, y1, x2, y2)`. Case,
/// hyphens and underscores do not matter. Throws BadValue.
Easing read_easing(std::string_view text);

}  // namespace whorl::render
