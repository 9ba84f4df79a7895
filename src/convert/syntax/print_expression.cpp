#include <fmt/core.h>

#include <map>
#include <span>

#include "convert/syntax/precedence.h"
#include "convert/syntax/print.h"

namespace whorl::convert {
namespace {

struct Printed {
  std::string text;
  int level = precedence::primary;
};

std::string print_list(std::span<const Expr> exprs, Language language) {
  std::vector<std::string> parts;
  for (const Expr& one : exprs) parts.push_back(print_expr(one, language, precedence::selection));
  return joined(parts);
}

Printed print_binary(const std::string& operation, const Expr& left, const Expr& right,
                     Language language) {
  const int level = precedence::of(operation);
  // People expect brackets within bit operations and between `&&` and `||`, needed or not.
  const auto print = [&](const Expr& operand, int lowest) {
    const bool mixed =
        operand.kind == Expr::Kind::binary && operand.text != operation &&
        (is_listed(operation, "& | ^ << >>") || (operation == "||" && operand.text == "&&"));
    return print_expr(operand, language, mixed ? precedence::prefix : lowest);
  };
  return {fmt::format("{}{}{} {}", print(left, level), operation == "," ? "" : " ", operation,
                      print(right, level + 1)),
          level};
}

Printed print_hlsl_builtin(const Expr& expr) {
  constexpr Language hlsl = Language::hlsl;
  static const std::map<std::string_view, std::string> operators = {
      {"lessThan", "<"},          {"lessThanEqual", "<="}, {"greaterThan", ">"},
      {"greaterThanEqual", ">="}, {"equal", "=="},         {"notEqual", "!="},
      {"matrixCompMult", "*"}};
  static const std::map<std::string_view, std::string_view> functions = {
      {"mix", "lerp"},
      {"fract", "frac"},
      {"dFdx", "ddx"},
      {"dFdy", "ddy"},
      {"inversesqrt", "rsqrt"},
      {"roundEven", "round"},
      {"floatBitsToInt", "asint"},
      {"floatBitsToUint", "asuint"},
      {"intBitsToFloat", "asfloat"},
      {"uintBitsToFloat", "asfloat"}};
  const std::vector<Expr>& arguments = expr.operands;
  if (const auto found = operators.find(expr.text); found != operators.end()) {
    return print_binary(found->second, arguments[0], arguments[1], hlsl);
  }
  if (expr.text == "not") {
    return {"!" + print_expr(arguments[0], hlsl, precedence::primary), precedence::prefix};
  }
  if (arguments[0].type.base == Base::sampler) {
    const Variable& texture = *arguments[0].variable;
    const std::string rest = print_list(std::span(arguments).subspan(1), hlsl);
    if (expr.text == "texelFetch") return {fmt::format("{}.Load(int3({}))", texture.name, rest)};
    const char* variant = expr.text == "textureLod"    ? "Level"
                          : expr.text == "textureGrad" ? "Grad"
                          : arguments.size() == 3      ? "Bias"
                                                       : "";
    return {fmt::format("{}.Sample{}({}, {})", texture.name, variant, texture.hint, rest)};
  }
  const auto found = functions.find(expr.text);
  std::string_view name = found != functions.end() ? found->second : expr.text;
  if (name == "atan" && arguments.size() == 2) name = "atan2";
  const std::string call = fmt::format("{}({})", name, print_list(arguments, hlsl));
  // HLSL's `sign` gives integers.
  return {name == "sign" ? fmt::format("{}({})", print_type(expr.type, hlsl), call) : call};
}

/// Nothing where HLSL agrees with GLSL. A GLSL matrix's columns are the HLSL matrix's rows, so
/// constructors and indices stay as they are, and products change their order.
std::optional<Printed> print_as_hlsl(const Expr& expr) {
  constexpr Language hlsl = Language::hlsl;
  if (expr.kind == Expr::Kind::builtin) return print_hlsl_builtin(expr);
  if (expr.operands.empty()) return std::nullopt;
  const Expr& first = expr.operands.front();
  const Expr& last = expr.operands.back();
  if (expr.kind == Expr::Kind::construct && !expr.type.is_plain()) {
    return Printed{fmt::format("{{{}}}", print_list(expr.operands, hlsl))};
  }
  if (expr.kind == Expr::Kind::construct && expr.operands.size() == 1 && first.type.is_scalar() &&
      !expr.type.is_scalar()) {
    return Printed{fmt::format("({}){}", print_type(expr.type, hlsl),
                               print_expr(first, hlsl, precedence::prefix)),
                   precedence::prefix};
  }
  if (expr.kind != Expr::Kind::binary || first.type.is_scalar() || last.type.is_scalar()) return {};
  if (expr.text == "*" && (first.type.is_matrix() || last.type.is_matrix())) {
    return Printed{fmt::format("mul({}, {})", print_expr(last, hlsl, precedence::selection),
                               print_expr(first, hlsl, precedence::selection))};
  }
  if (expr.text != "==" && expr.text != "!=") return std::nullopt;
  return Printed{fmt::format("{}({})", expr.text == "==" ? "all" : "any",
                             print_binary(expr.text, first, last, hlsl).text)};
}

Printed print_node(const Expr& expr, Language language) {
  const auto operand = [&](std::size_t i, int lowest) {
    return print_expr(expr.operands[i], language, lowest);
  };
  const auto call = [&](const std::string& name) {
    return Printed{fmt::format("{}({})", name, print_list(expr.operands, language))};
  };
  switch (expr.kind) {
    case Expr::Kind::literal:
      return {expr.text};
    case Expr::Kind::variable:
      return {expr.variable->name};
    case Expr::Kind::builtin:
      return call(language == Language::es100 && expr.text == "texture" ? "texture2D" : expr.text);
    case Expr::Kind::call:
      return call(expr.function->name);
    case Expr::Kind::construct:
      return call(print_type(expr.type, language) +
                  (expr.type.is_array() ? fmt::format("[{}]", expr.type.length) : ""));
    case Expr::Kind::prefix:
      return {expr.text + operand(0, precedence::primary), precedence::prefix};
    case Expr::Kind::postfix:
      return {operand(0, precedence::primary) + expr.text, precedence::prefix};
    case Expr::Kind::binary:
      return print_binary(expr.text, expr.operands[0], expr.operands[1], language);
    case Expr::Kind::assign:
      return {fmt::format("{} {} {}", operand(0, precedence::prefix), expr.text,
                          operand(1, precedence::assignment)),
              precedence::assignment};
    case Expr::Kind::select:
      return {fmt::format("{} ? {} : {}", operand(0, precedence::logical_or),
                          operand(1, precedence::logical_or), operand(2, precedence::logical_or)),
              precedence::selection};
    case Expr::Kind::member:
      return {operand(0, precedence::primary) + "." +
              expr.operands[0].type.structure->member(expr.text).printed_name};
    case Expr::Kind::swizzle:
      return {operand(0, precedence::primary) + "." + expr.text};
    case Expr::Kind::index:
      break;
  }
  return {
      fmt::format("{}[{}]", operand(0, precedence::primary), operand(1, precedence::selection))};
}

}  // namespace

std::string print_type(const Type& type, Language language) {
  if (language != Language::hlsl || type.base == Base::structure) return glsl_name(type);
  if (type.base == Base::sampler) return "Texture2D";
  if (type.columns > 1) return fmt::format("float{}x{}", type.columns, type.rows);
  return glsl_name({type.base}) + (type.rows > 1 ? std::to_string(type.rows) : "");
}

std::string print_expr(const Expr& expr, Language language, int lowest) {
  std::optional<Printed> printed;
  if (language == Language::hlsl) printed = print_as_hlsl(expr);
  if (!printed) printed = print_node(expr, language);
  return printed->level < lowest ? "(" + printed->text + ")" : printed->text;
}

}  // namespace whorl::convert
