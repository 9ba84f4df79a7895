#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// Godot 4.4 writes each float out again with 14 decimals, so a tiny one is made a product.
Expr as_product(double number) {
  constexpr double smallest_exact = 1e-7;
  constexpr double factor = 1e-10;
  if (number >= smallest_exact) return make_number(number);
  return make_binary("*", as_product(number / factor), make_number(factor));
}

/// So that a call of it can be an argument.
void give_result(Expr& call) {
  if (call.kind != Expr::Kind::call) refuse(call.origin, "Godot has no comma operator");
  call.type = bool_type;
  Function& function = *call.function;
  if (std::exchange(function.result, bool_type) == bool_type) return;
  function.body.push_back(make_jump("return"));
  for_each_stmt(function.body, [](Stmt& statement) {
    if (statement.is_jump("return")) statement.value = make_zero(bool_type);
  });
}

/// Arguments are evaluated from left to right, so a call does what a comma does.
void replace_comma(Module& module, Expr& expr) {
  for (Expr& operand : expr.operands) {
    if (operand.type.base == Base::none) give_result(operand);
  }
  const Type type = expr.operands[1].type;
  expr = call_helper(module, "last_of", type, "first second", "return second;",
                     std::move(expr.operands));
}

/// Godot drops the brackets around an assignment when it writes GLSL. A constructor keeps them.
void guard_assignments(Expr& expr) {
  using Kind = Expr::Kind;
  if (expr.kind == Kind::call || expr.kind == Kind::builtin || expr.kind == Kind::construct) return;
  for (Expr& operand : expr.operands) {
    if (operand.kind != Kind::assign || !operand.type.is_plain()) continue;
    const Type type = operand.type;
    operand = make_construct(type, list_of(std::move(operand)));
  }
}

void add_case_statements(Block statements, Block& flat) {
  for (Stmt& statement : statements) {
    const bool is_unreachable = !flat.empty() && flat.back().kind == Stmt::Kind::jump;
    if (statement.kind == Stmt::Kind::block) {
      add_case_statements(std::move(statement.body), flat);
    } else if (!is_unreachable || statement.kind == Stmt::Kind::label) {
      flat.push_back(std::move(statement));
    }
  }
}

/// Godot loses its place unless the last case ends in exactly one jump, outside any braces.
void flatten_switch(Stmt& statement) {
  Block& body = statement.body;
  add_case_statements(std::exchange(body, {}), body);
  if (!body.empty() && body.back().kind != Stmt::Kind::jump) body.push_back(make_jump("break"));
}

void adapt_godot_node(Module& module, Expr& expr) {
  if (expr.is(Expr::Kind::binary, ",")) return replace_comma(module, expr);
  guard_assignments(expr);
  if (expr.kind == Expr::Kind::literal && expr.type == float_type) {
    const double number = fold_scalar(expr).value_or(0);
    if (number > 0 && number < 1e-7) expr = as_product(number);
  } else if (expr.kind == Expr::Kind::builtin && expr.type.is_whole() &&
             std::ranges::none_of(expr.operands,
                                  [](const Expr& one) { return fold(one).empty(); })) {
    // Given only numbers, Godot takes the overload for floats.
    const Type type = expr.type;
    expr = make_construct(type, list_of(std::move(expr)));
  } else if (is_listed(expr.text, "% & | ^ &= |= ^=")) {
    for (Expr& operand : expr.operands) operand = widened(std::move(operand), expr.type.rows);
  }
}

}  // namespace

void adapt_to_godot(Module& module) {
  std::set<const Expr*> kept;  // The commas between a loop's steps, and the uniforms' defaults.
  for (Variable* global : module.globals) {
    if (global->storage != Storage::uniform || !global->value) continue;
    for_each_expr(*global->value, [&](Expr& expr) { kept.insert(&expr); });
  }
  for (Function* function : module.functions) {
    for_each_stmt(function->body, [&](Stmt& loop) {
      if (loop.kind == Stmt::Kind::switch_on) flatten_switch(loop);
      if (loop.kind != Stmt::Kind::for_loop) return;
      for (const Expr* step = loop.step ? &*loop.step : nullptr;
           step != nullptr && step->is(Expr::Kind::binary, ","); step = step->operands.data()) {
        kept.insert(step);
      }
      // A loop's condition must be an operator.
      if (!loop.value) loop.value = make_number(1, Base::boolean);
      if (loop.value->kind != Expr::Kind::binary || loop.value->text == ",") {
        loop.value = make_binary("!=", *std::move(loop.value), make_zero(bool_type));
      }
    });
  }
  for_each_expr(module, [&](Expr& expr) {
    if (kept.erase(&expr) == 0) adapt_godot_node(module, expr);
  });
}

}  // namespace whorl::convert
