#include "backend/gpu/emit/workload.h"

#include <cmath>
#include <vector>

#include "ir/passes/count_iterations.h"
#include "ir/walk.h"

namespace whorl::gpu {

namespace {

Workload workload_of(const ir::Module& module, const ir::Block& block,
                     std::span<const Workload> callees) {
  Workload total;
  for (const ir::Statement& statement : block) {
    Workload part;
    if (const ir::Block* body = body_of(statement)) {
      part = workload_of(module, *body, callees);
    } else if (const auto* call = std::get_if<ir::Call>(&statement)) {
      part = callees[index_of(call->callee)];
    } else {
      part.size = part.work = static_cast<double>(cost_of(module, statement));
    }
    if (const auto* loop = std::get_if<ir::Loop>(&statement)) {
      const std::optional<int> known = count_iterations(module, *loop);
      const double iterations = known ? *known : HUGE_VAL;
      part = {part.size, iterations * (part.work + 1), iterations * (part.iterations + 1)};
    }
    total = {total.size + part.size, total.work + part.work, total.iterations + part.iterations};
  }
  return total;
}

}  // namespace

Workload workload_of(const ir::Module& module) {
  std::vector<Workload> functions(module.functions.size());
  for (std::size_t i = functions.size(); i-- > 0;) {
    functions[i] = workload_of(module, module.functions[i].scope.body, functions);
  }
  // A GPU computes per-frame values in every pixel.
  functions[0].work += static_cast<double>(needed_per_frame_values(module).size());
  return functions[0];
}

}  // namespace whorl::gpu
