#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// HLSL's structs have no constructors.
void construct_by_helper(Module& module, Expr& expr) {
  const Structure& structure = *expr.type.structure;
  std::vector<std::string> names;
  std::string body = "T made;";
  for (const Structure::Member& member : structure.members) {
    names.push_back("new_" + member.name);
    body += fmt::format("made.{} = {};", member.name, names.back());
  }
  expr = call_helper(module, "make_" + structure.name, expr.type, joined(names, " "),
                     body + "return made;", std::move(expr.operands));
}

void check_hlsl_node(const Expr& expr) {
  if (expr.kind == Expr::Kind::binary && is_listed(expr.text, "== !=") &&
      !expr.operands[0].type.is_plain()) {
    refuse(expr.origin, "HLSL cannot compare whole structs or arrays");
  }
  if (expr.kind != Expr::Kind::select && !is_listed(expr.text, "&& ||")) return;
  const auto assigns = [](const Expr& one) {
    bool writes = false;
    for_each_written(one, [&](Variable*) { writes = true; });
    return writes;
  };
  if (std::any_of(expr.operands.begin() + 1, expr.operands.end(),
                  [&](const Expr& side) { return any_expr(side, assigns); })) {
    refuse(expr.origin,
           fmt::format("HLSL runs both sides of '{}', and one of them changes a variable; write it "
                       "with 'if'",
                       expr.text.empty() ? "?:" : expr.text));
  }
}

}  // namespace

void adapt_to_hlsl(Module& module) {
  for_each_expr(module, [&](Expr& expr) {
    check_hlsl_node(expr);
    if (expr.type.is_array()) return;
    if (expr.kind == Expr::Kind::construct && expr.type.base == Base::structure) {
      construct_by_helper(module, expr);
    } else if (expr.kind == Expr::Kind::select && expr.type.base == Base::structure) {
      expr = call_helper(module, "choose", expr.type, "condition yes no",
                         "if (condition) return yes; return no;", std::move(expr.operands));
    } else if (expr.is(Expr::Kind::assign, "*=") && expr.operands[1].type.is_matrix()) {
      if (!is_pure(expr.operands[0])) refuse(expr.origin, "this '*=' cannot be converted to HLSL");
      expr.operands[1] = make_binary("*", expr.operands[0], std::move(expr.operands[1]));
      expr.text = "=";
    }
  });
}

}  // namespace whorl::convert
