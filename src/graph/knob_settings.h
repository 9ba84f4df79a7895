#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace whorl {

/// A knob is a global `const`, or a `#define`, whose value is a number or a vector of numbers. By
/// name, these are the knobs to change as a shader is read: each is given other numbers, as if the
/// file had been edited, or else becomes a uniform of the same name.
using KnobSettings = std::map<std::string, std::optional<std::vector<double>>, std::less<>>;

}  // namespace whorl
