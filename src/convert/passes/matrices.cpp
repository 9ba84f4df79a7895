// expand_matrix_arithmetic and pad_matrices.

#include <fmt/core.h>

#include <utility>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

constexpr Type mat4_type = {Base::real, 4, 4};

bool is_oblong(const Type& type) { return type.columns > 1 && type.columns != type.rows; }

Expr by_columns(Module& module, const std::string& operation, Expr left, Expr right) {
  const Type type = left.type.is_matrix() ? left.type : right.type;
  std::vector<std::string> columns;
  for (int i = 0; i < type.columns; ++i) {
    const std::string index = fmt::format("[{}]", i);
    columns.push_back(fmt::format("a{} {} b{}", left.type.is_matrix() ? index : "", operation,
                                  right.type.is_matrix() ? index : ""));
  }
  const char* name = operation == "+"   ? "add_each"
                     : operation == "-" ? "subtract_each"
                                        : "divide_each";
  return call_helper(module, name, type, "a b", fmt::format("return T({});", joined(columns)),
                     list_of(std::move(left), std::move(right)));
}

Expr padded(Expr value) {
  if (value.type.is_scalar() || is_oblong(value.type) || value.type.rows == 4) return value;
  if (value.type.is_matrix()) return make_construct(mat4_type, list_of(std::move(value)));
  std::vector<Expr> parts = list_of(std::move(value));
  parts.resize(5 - parts[0].type.rows, make_number(0));
  return make_construct(vector_type(4), std::move(parts));
}

/// Cuts the result of arithmetic on padded operands back to the type that it had.
void cut_back(Expr& expr) {
  const Type type = expr.type;
  if (is_oblong(type) || type.rows == 4) return;
  expr.type = type.is_matrix() ? mat4_type : vector_type(4);
  expr = type.is_matrix() ? make_construct(type, list_of(std::move(expr)))
                          : make_member(std::move(expr), std::string_view("xyzw", type.rows));
}

void pad_node(Expr& expr) {
  if (expr.operands.empty() || !expr.type.is_plain()) return;
  const bool takes_oblong = std::ranges::any_of(expr.operands, [](const Expr& operand) {
    return operand.type.is_matrix() && is_oblong(operand.type);
  });
  if (expr.kind == Expr::Kind::index && takes_oblong) return cut_back(expr);
  const bool multiplies = expr.is(Expr::Kind::binary, "*") && takes_oblong;
  const bool builds = is_oblong(expr.type) && (expr.kind == Expr::Kind::construct ||
                                               expr.is(Expr::Kind::builtin, "outerProduct"));
  if (!multiplies && !builds) return;
  for (Expr& operand : expr.operands) operand = padded(std::move(operand));
  if (expr.kind == Expr::Kind::construct) expr.operands.resize(4, make_zero(vector_type(4)));
  cut_back(expr);
}

void retype(Type& type) {
  if (is_oblong(type)) type.rows = type.columns = 4;
}

/// `a op= b` as `a = a op b`.
void spell_out_assignment(Expr& expr) {
  Expr& target = expr.operands[0];
  if (!is_pure(target)) refuse(expr.origin, "this assignment to a matrix cannot be converted");
  expr.operands[1] = make_binary(expr.text.substr(0, 1), target, std::move(expr.operands[1]));
  expr.text = "=";
}

}  // namespace

void expand_matrix_arithmetic(Module& module) {
  const auto mixes = [](const Expr& expr) {
    const Type& left = expr.operands[0].type;
    const Type& right = expr.operands[1].type;
    return is_listed(expr.text, "+ - / += -= /=") && (left.is_matrix() || right.is_matrix()) &&
           (left != right || expr.text[0] == '/');
  };
  const auto expand = [&](Expr& expr) {
    expr = by_columns(module, expr.text, std::move(expr.operands[0]), std::move(expr.operands[1]));
  };
  for_each_expr(module, [&](Expr& expr) {
    if (expr.is(Expr::Kind::prefix, "-") && expr.type.is_matrix()) {
      expr = make_binary("*", std::move(expr.operands[0]), make_number(-1));
    } else if (expr.kind == Expr::Kind::assign && mixes(expr)) {
      spell_out_assignment(expr);
      expand(expr.operands[1]);
    } else if (expr.kind == Expr::Kind::binary && mixes(expr)) {
      expand(expr);
    }
  });
}

void pad_matrices(Module& module, Language language) {
  bool has_any = false;
  for_each_expr(module, [&](Expr& expr) { has_any = has_any || is_oblong(expr.type); });
  if (!has_any) return;
  expand_matrix_arithmetic(module);
  simplify_constructors(module, language);
  for_each_expr(module, pad_node);
  for_each_expr(module, [](Expr& expr) {
    retype(expr.type);
    if (expr.variable != nullptr) retype(expr.variable->type);
  });
  for (Function* function : module.functions) {
    retype(function->result);
    for (Variable* parameter : function->parameters) retype(parameter->type);
    for_each_stmt(function->body, [](Stmt& statement) {
      if (statement.variable != nullptr) retype(statement.variable->type);
    });
  }
  for (Structure& structure : module.structures) {
    for (Structure::Member& member : structure.members) retype(member.type);
  }
  // The helpers are listed by the types that they had.
  module.helpers.clear();
}

}  // namespace whorl::convert
