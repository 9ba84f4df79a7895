#include "ir/loop_work.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/walk.h"

namespace whorl::ir {
namespace {

/// Even an empty turn takes a few cycles.
constexpr std::int32_t least_work_per_turn = 16;
constexpr std::int32_t most_work_per_turn = 2000;

/// Calls count in full, and inner loops for one turn.
std::int32_t cost_of_turn(const Module& module, const Block& body) {
  std::int64_t cost = cost_of(module, body);
  for_each<Call>(body, [&](const Call& call) {
    if (cost < most_work_per_turn) cost += cost_of_turn(module, module[call.callee].scope.body);
  });
  return static_cast<std::int32_t>(std::min<std::int64_t>(cost, most_work_per_turn));
}

}  // namespace

std::int32_t work_per_turn(const Module& module, const Loop& loop) {
  return std::max(cost_of_turn(module, loop.body), least_work_per_turn);
}

ShaderFault endless_loop(std::int32_t budget, int line) {
  return ShaderFault(
      Code::endless_loop,
      fmt::format("this loop seems endless: one pixel passed the limit of {} operations in loops",
                  budget),
      line);
}

}  // namespace whorl::ir
