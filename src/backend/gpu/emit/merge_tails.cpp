#include "backend/gpu/emit/merge_tails.h"

#include <algorithm>
#include <iterator>

#include "ir/walk.h"

namespace whorl::gpu {

namespace {

void redirect(ir::Block& block, const ir::Scope& from, const ir::Jump& onward) {
  for (ir::Statement& statement : block) {
    if (ir::Block* body = body_of(statement)) redirect(*body, from, onward);
  }
  auto* jump = std::get_if<ir::Jump>(&block.back());
  if (jump == nullptr || jump->label != from.label) return;
  ir::Jump direct = onward;
  for (ir::Value& value : direct.values) {
    const auto result = std::ranges::find(from.results, value);
    if (result != from.results.end()) value = jump->values[result - from.results.begin()];
  }
  *jump = std::move(direct);
}

void merge_tails(ir::Block& block, bool is_loop_body) {
  for (ir::Statement& statement : block) {
    if (ir::Block* body = body_of(statement)) {
      merge_tails(*body, std::holds_alternative<ir::Loop>(statement));
    }
  }
  // Only its last statement may repeat a loop.
  if (is_loop_body || block.size() < 2) return;
  auto* scope = std::get_if<ir::Scope>(&block[block.size() - 2]);
  const auto* onward = std::get_if<ir::Jump>(&block.back());
  if (scope == nullptr || onward == nullptr) return;
  redirect(scope->body, *scope, *onward);
  ir::Block body = std::move(scope->body);
  block.erase(block.end() - 2, block.end());
  std::ranges::move(body, std::back_inserter(block));
}

}  // namespace

void merge_tails(ir::Module& module) {
  for (ir::Function& function : module.functions) merge_tails(function.scope.body, false);
}

}  // namespace whorl::gpu
