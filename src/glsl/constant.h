#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Arithmetic on the constants of a shader's text. A function gives nothing where its result is not
// known here, is not finite, or would be an error in some version of GLSL.
namespace whorl::glsl {

/// An int, a float or a vector of floats.
struct Constant {
  std::vector<double> numbers;  ///< Each is exact in its own type.
  bool is_integer = false;
};

std::optional<Constant> read_literal(std::string_view text);
/// `operation` is one of `+ - * /`.
std::optional<Constant> operate(char operation, const Constant& left, const Constant& right);
/// A constructor or a built-in function.
std::optional<Constant> call(std::string_view name, std::span<const Constant> arguments);
std::optional<Constant> swizzle(const Constant& vector, std::string_view letters);

/// As GLSL, with all the digits that a double needs.
std::string spelling_of(const Constant& constant);
/// `int`, `float` or `vecN`.
std::string type_of(const Constant& constant);

}  // namespace whorl::glsl
