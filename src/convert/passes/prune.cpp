#include <algorithm>

#include "convert/passes/passes.h"

namespace whorl::convert {
namespace {

void add_uses(Expr& expr, Uses& uses) {
  if (expr.function != nullptr && !std::ranges::contains(uses.functions, expr.function)) {
    uses.functions.push_back(expr.function);
  }
  Variable* variable = expr.variable;
  if (variable == nullptr || !variable->global || !uses.globals.insert(variable).second) return;
  if (variable->value) for_each_expr(*variable->value, [&](Expr& one) { add_uses(one, uses); });
}

void add_reachable(Function& function, std::set<Function*>& seen, std::vector<Function*>& order) {
  if (!seen.insert(&function).second) return;
  for (Function* callee : uses_of(function).functions) add_reachable(*callee, seen, order);
  order.push_back(&function);
}

void mark_used(const Type& type) {
  if (type.structure == nullptr || type.structure->used) return;
  type.structure->used = true;
  for (const Structure::Member& member : type.structure->members) mark_used(member.type);
}

void mark_used_structures(Module& module) {
  for (Structure& structure : module.structures) structure.used = false;
  for_each_expr(module, [](Expr& expr) { mark_used(expr.type); });
  for (Function* function : module.functions) {
    mark_used(function->result);
    for (const Variable* parameter : function->parameters) mark_used(parameter->type);
    for_each_stmt(function->body, [](Stmt& statement) {
      if (statement.variable != nullptr) mark_used(statement.variable->type);
    });
  }
}

}  // namespace

Uses uses_of(Function& function) {
  Uses uses;
  for_each_expr(function.body, [&](Expr& expr) { add_uses(expr, uses); });
  return uses;
}

std::vector<Function*> reachable_from(Function& root) {
  std::set<Function*> seen;
  std::vector<Function*> order;
  add_reachable(root, seen, order);
  return order;
}

void prune(Module& module) {
  const std::vector<Function*> reached = reachable_from(*module.entry);
  const std::set<Function*> live(reached.begin(), reached.end());
  // The author's order is kept wherever it needs no prototype.
  std::set<Function*> seen;
  std::vector<Function*> order;
  for (Function* function : module.functions) {
    if (live.contains(function) && function != module.entry) add_reachable(*function, seen, order);
  }
  order.push_back(module.entry);
  module.functions = std::move(order);
  std::erase_if(module.helpers, [&](const auto& helper) { return !live.contains(helper.second); });

  std::set<Variable*> globals;
  for (Function* function : module.functions) globals.merge(uses_of(*function).globals);
  std::erase_if(module.globals, [&](Variable* global) { return !globals.contains(global); });
  mark_used_structures(module);
}

}  // namespace whorl::convert
