#pragma once

#include <optional>
#include <string>

#include "convert/pass_values.h"
#include "whorl/color.h"

namespace whorl::convert {

/// How a pass's function gets its pixel, and what it does with its colour.
struct Output {
  std::optional<Expr> position;  ///< Otherwise the function takes it as a parameter.
  bool discards_to_zero = false;
  bool bytes = false;  ///< It is rounded as an 8-bit texture would round it.
  bool premultiplied = false;
  std::optional<Color> background;
  std::optional<Expr> part;  ///< Which of each float's parts it gives; see float_parts.
};

/// Adds a pass's shaders to the module, bound to the stage's uniforms, and returns the function
/// that gives its colour.
Function* import_pass(const PassContext& context, const std::string& name, const Output& output);

}  // namespace whorl::convert
