#include "backend/gpu/emit/workload.h"

#include <cmath>
#include <vector>

#include "ir/passes/count_turns.h"
#include "ir/walk.h"

namespace whorl::gpu {

using namespace ir;

namespace {

Workload workload_of(const Module& module, const Block& block, std::span<const Workload> callees) {
  Workload total;
  for (const Statement& statement : block) {
    Workload part;
    if (const Block* body = body_of(statement)) {
      part = workload_of(module, *body, callees);
    } else if (const auto* call = std::get_if<Call>(&statement)) {
      part = callees[index_of(call->callee)];
    } else {
      part.size = part.work = static_cast<double>(cost_of(module, statement));
    }
    if (const auto* loop = std::get_if<Loop>(&statement)) {
      const std::optional<int> known = count_turns(module, *loop);
      const double turns = known ? *known : HUGE_VAL;
      part = {part.size, turns * (part.work + 1), turns * (part.turns + 1)};
    }
    total = {total.size + part.size, total.work + part.work, total.turns + part.turns};
  }
  return total;
}

}  // namespace

Workload workload_of(const Module& module) {
  std::vector<Workload> functions(module.functions.size());
  for (std::size_t i = functions.size(); i-- > 0;) {
    functions[i] = workload_of(module, module.functions[i].scope.body, functions);
  }
  // A GPU computes per-frame values in every pixel.
  functions[0].work += static_cast<double>(needed_per_frame_values(module).size());
  return functions[0];
}

}  // namespace whorl::gpu
