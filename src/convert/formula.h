#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "convert/syntax/tree.h"
#include "render/value.h"

namespace whorl::convert {

/// What a value's text may name.
struct FormulaScope {
  /// As the renderer sees them. Only their names and sizes matter.
  std::vector<render::Variable> variables;
  /// The components of one of `variables`, as floats.
  std::function<std::vector<Expr>(const render::Variable&)> components;
};

/// The numbers of a value that names no variable. Empty for any other.
std::vector<double> constant_value(std::string_view text, const render::ValueShape& shape,
                                   const FormulaScope& scope);

/// The text of a UniformValue that the renderer has accepted, as shader code: one float for each
/// number of `shape`.
std::vector<Expr> translate_value(Module& module, std::string_view text,
                                  const render::ValueShape& shape, const FormulaScope& scope);

/// A scalar, vector or matrix, or an array of them, from one float for each component.
Expr assemble(std::span<const Expr> components, const Type& type);
/// The reverse, for a scalar or a vector.
std::vector<Expr> components_of_value(const Expr& value);

}  // namespace whorl::convert
