// Works out constants, for array lengths, case labels and the passes that look at exponents.

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "convert/syntax/build.h"

namespace whorl::convert {
namespace {

using Numbers = std::vector<double>;

std::optional<double> fold_whole(const std::string& operation, std::int64_t a, std::int64_t b) {
  constexpr int shift_mask = 31;
  if (operation == "%" && b != 0) return a % b;
  if (operation == "<<") return static_cast<std::int32_t>(a << (b & shift_mask));
  if (operation == ">>") return a >> (b & shift_mask);
  if (operation == "&") return a & b;
  if (operation == "|") return a | b;
  if (operation == "^") return a ^ b;
  return std::nullopt;
}

std::optional<double> fold_operation(const std::string& name, double a, double b) {
  if (name == "+") return a + b;
  if (name == "-") return a - b;
  if (name == "*") return a * b;
  if (name == "/") return a / b;
  if (name == "<") return a < b;
  if (name == ">") return a > b;
  if (name == "<=") return a <= b;
  if (name == ">=") return a >= b;
  if (name == "min") return std::min(a, b);
  if (name == "max") return std::max(a, b);
  if (name == "pow") return std::pow(a, b);
  if (name == "abs") return std::abs(a);
  if (name == "sqrt") return std::sqrt(a);
  if (name == "floor") return std::floor(a);
  if (name == "ceil") return std::ceil(a);
  if (name == "round") return std::nearbyint(a);
  if (name == "exp2") return std::exp2(a);
  if (name == "log2") return std::log2(a);
  if (std::abs(a) > UINT32_MAX || std::abs(b) > UINT32_MAX) return std::nullopt;
  return fold_whole(name, static_cast<std::int64_t>(a), static_cast<std::int64_t>(b));
}

Numbers fold_components(const std::string& name, const Numbers& a, const Numbers& b) {
  Numbers result;
  for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
    const std::optional<double> one = fold_operation(name, a[i % a.size()], b[i % b.size()]);
    if (!one) return {};
    result.push_back(*one);
  }
  return result;
}

Numbers fold_node(const Expr& expr, const std::vector<Numbers>& operands) {
  Numbers result;
  switch (expr.kind) {
    case Expr::Kind::literal:
      return {expr.text == "true" ? 1 : glsl::number_value({.text = expr.text})};
    case Expr::Kind::variable:
      return expr.variable->numbers;
    case Expr::Kind::construct:
      for (const Numbers& one : operands) result.append_range(one);
      result.resize(expr.type.rows, double{result[0]});
      return result;
    case Expr::Kind::swizzle:
      for (const char letter : expr.text) {
        result.push_back(operands[0].at(std::string_view("xyzwrgba").find(letter) % 4));
      }
      return result;
    case Expr::Kind::select:
      return operands[operands[0][0] != 0 ? 1 : 2];
    case Expr::Kind::prefix:
      return expr.text == "-" ? fold_components("-", {0}, operands[0]) : result;
    case Expr::Kind::binary:
      if (expr.text == "==" || expr.text == "!=") {
        return {(operands[0] == operands[1]) == (expr.text == "==") ? 1.0 : 0.0};
      }
      [[fallthrough]];
    case Expr::Kind::builtin:
      return fold_components(expr.text, operands[0], operands.back());
    default:
      return result;
  }
}

}  // namespace

std::vector<double> fold(const Expr& expr) {
  if (!expr.type.is_scalar() && !expr.type.is_vector()) return {};
  if (expr.kind == Expr::Kind::literal && expr.text == "false") return {0};
  std::vector<Numbers> operands;
  for (const Expr& operand : expr.operands) {
    if (operands.emplace_back(fold(operand)).empty()) return {};
  }
  Numbers result = fold_node(expr, operands);
  for (double& number : result) {
    if (!std::isfinite(number)) return {};
    if (expr.type.base == Base::boolean) number = number != 0 ? 1 : 0;
    if (expr.type.is_whole()) number = std::trunc(number);
    if (expr.type.base == Base::real) number = static_cast<float>(number);
  }
  return result;
}

std::optional<double> fold_scalar(const Expr& expr) {
  const Numbers numbers = fold(expr);
  if (numbers.empty() || std::ranges::count(numbers, numbers[0]) != std::ssize(numbers)) return {};
  return numbers[0];
}

}  // namespace whorl::convert
