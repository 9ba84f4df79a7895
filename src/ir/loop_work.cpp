#include "ir/loop_work.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/walk.h"

namespace whorl::ir {
namespace {

/// Even an empty iteration takes a few cycles.
constexpr double least_work = 16;
/// An ordinary loop may always run a million times.
constexpr double most_ordinary_work = 2000;
/// A huge body still pays this share of its size, or an endless loop around it would take hours.
constexpr double share_of_huge_work = 1.0 / 16;

}  // namespace

LoopWork::LoopWork(const Module& module) : module_(module), functions_(costs_with_calls(module)) {}

std::int32_t LoopWork::per_iteration(const Loop& loop) const {
  auto size = static_cast<double>(cost_of(module_, loop.body));
  for_each<Call>(loop.body, [&](const Call& call) { size += functions_[index_of(call.callee)]; });
  const double work =
      std::max(std::clamp(size, least_work, most_ordinary_work), size * share_of_huge_work);
  return static_cast<std::int32_t>(std::min(work, 1e9));
}

ShaderFault endless_loop(std::int32_t budget, int line) {
  return ShaderFault(
      Code::endless_loop,
      fmt::format("this loop seems endless: one pixel passed the limit of {} operations in loops",
                  budget),
      line);
}

}  // namespace whorl::ir
