#include "glsl/constant.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

#include "base/text.h"

namespace whorl::glsl {
namespace {

/// Larger ints are left alone, so that none overflows and each is exact as a float.
constexpr double largest_integer = 1 << 24;

struct Formula {
  std::string_view name;
  std::size_t arity = 1;
  double (*of)(double, double) = nullptr;
};

double as_float(double number) { return static_cast<float>(number); }

double float_modulo(double x, double y) { return x - as_float(y * std::floor(as_float(x / y))); }

constexpr auto formulas = std::to_array<Formula>({
    {"+", 2, [](double x, double y) { return x + y; }},
    {"-", 2, [](double x, double y) { return x - y; }},
    {"*", 2, [](double x, double y) { return x * y; }},
    {"/", 2, [](double x, double y) { return x / y; }},
    {"abs", 1, [](double x, double) { return std::abs(x); }},
    {"floor", 1, [](double x, double) { return std::floor(x); }},
    {"ceil", 1, [](double x, double) { return std::ceil(x); }},
    {"fract", 1, [](double x, double) { return x - std::floor(x); }},
    {"mod", 2, float_modulo},
    {"min", 2, [](double x, double y) { return std::min(x, y); }},
    {"max", 2, [](double x, double y) { return std::max(x, y); }},
    {"sqrt", 1, [](double x, double) { return std::sqrt(x); }},
    {"pow", 2, [](double x, double y) { return std::pow(x, y); }},
    {"exp", 1, [](double x, double) { return std::exp(x); }},
    {"exp2", 1, [](double x, double) { return std::exp2(x); }},
    {"log", 1, [](double x, double) { return std::log(x); }},
    {"log2", 1, [](double x, double) { return std::log2(x); }},
    {"radians", 1, [](double x, double) { return x * as_float(std::numbers::pi / 180); }},
    {"sin", 1, [](double x, double) { return std::sin(x); }},
    {"cos", 1, [](double x, double) { return std::cos(x); }},
    {"tan", 1, [](double x, double) { return std::tan(x); }},
    {"asin", 1, [](double x, double) { return std::asin(x); }},
    {"acos", 1, [](double x, double) { return std::acos(x); }},
    {"atan", 1, [](double x, double) { return std::atan(x); }},
});

std::optional<Constant> checked(Constant constant) {
  for (double& number : constant.numbers) {
    number = constant.is_integer ? std::trunc(number) + 0.0 : as_float(number);
    if (!std::isfinite(number)) return std::nullopt;
    if (constant.is_integer && std::abs(number) > largest_integer) return std::nullopt;
  }
  return constant;
}

/// A scalar goes with each component of a vector.
std::optional<Constant> componentwise(std::string_view name, std::size_t arity, const Constant& x,
                                      const Constant& y) {
  const auto* formula = std::ranges::find(formulas, name, &Formula::name);
  const std::size_t size = std::max(x.numbers.size(), y.numbers.size());
  const std::size_t smaller = std::min(x.numbers.size(), y.numbers.size());
  if (formula == formulas.end() || formula->arity != arity || (smaller != 1 && smaller != size)) {
    return std::nullopt;
  }
  Constant result = {.is_integer = x.is_integer && y.is_integer};
  for (std::size_t i = 0; i < size; ++i) {
    result.numbers.push_back(
        formula->of(x.numbers[i % x.numbers.size()], y.numbers[i % y.numbers.size()]));
  }
  return checked(std::move(result));
}

std::optional<Constant> construct(std::size_t size, bool is_integer,
                                  std::span<const Constant> arguments) {
  std::vector<double> numbers;
  for (const Constant& argument : arguments) {
    if (numbers.size() >= size) return std::nullopt;
    numbers.append_range(argument.numbers);
  }
  if (numbers.size() != 1 && numbers.size() < size) return std::nullopt;
  numbers.resize(size, double{numbers[0]});
  return checked({std::move(numbers), is_integer});
}

}  // namespace

std::optional<Constant> read_literal(std::string_view text) {
  const bool is_integer = text.find_first_of(".eE") == std::string_view::npos;
  const bool is_octal_or_hex = text.size() > 1 && text[0] == '0' && is_integer;
  if (!is_integer && (text.ends_with('f') || text.ends_with('F'))) text.remove_suffix(1);
  const std::optional<double> number = parse_number<double>(text);
  return number && !is_octal_or_hex ? checked({{*number}, is_integer}) : std::nullopt;
}

std::optional<Constant> operate(char operation, const Constant& left, const Constant& right) {
  // Only desktop GLSL mixes ints with floats, and it is for glslang to say whether that is allowed.
  if (left.is_integer != right.is_integer) return std::nullopt;
  return componentwise({&operation, 1}, 2, left, right);
}

std::optional<Constant> call(std::string_view name, std::span<const Constant> arguments) {
  if (name == "float" || name == "int") return construct(1, name == "int", arguments);
  if (name == "vec2" || name == "vec3" || name == "vec4") {
    return construct(name[3] - '0', false, arguments);
  }
  const Constant& first = arguments.front();
  const Constant& last = arguments.back();
  const bool takes_scalar = last.numbers.size() == 1 && name != "pow";
  if (first.is_integer || last.is_integer ||
      (first.numbers.size() != last.numbers.size() && !takes_scalar)) {
    return std::nullopt;
  }
  return componentwise(name, arguments.size(), first, last);
}

std::optional<Constant> swizzle(const Constant& vector, std::string_view letters) {
  if (vector.numbers.size() == 1 || letters.size() > 4) return std::nullopt;
  for (const std::string_view names : {"xyzw", "rgba", "stpq"}) {
    if (letters.find_first_not_of(names.substr(0, vector.numbers.size())) != letters.npos) continue;
    Constant result;
    for (const char letter : letters) result.numbers.push_back(vector.numbers[names.find(letter)]);
    return result;
  }
  return std::nullopt;
}

std::string spelling_of(const Constant& constant) {
  const double first = constant.numbers[0];
  if (constant.is_integer) return std::to_string(static_cast<int>(first));
  if (constant.numbers.size() == 1) return fmt::format("{:#}", first);
  return fmt::format("{}({:#})", type_of(constant), fmt::join(constant.numbers, ","));
}

std::string type_of(const Constant& constant) {
  if (constant.numbers.size() > 1) return fmt::format("vec{}", constant.numbers.size());
  return constant.is_integer ? "int" : "float";
}

}  // namespace whorl::glsl
