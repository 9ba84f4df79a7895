#include "api/budget.h"

#include <algorithm>

#include "api/program_state.h"
#include "base/error.h"
#include "os/system.h"

namespace whorl::api {
namespace {

/// The rest is for the system, and for what Whorl does not count.
std::int64_t share_of_machine() { return os::memory_size() / 4 * 3; }

}  // namespace

std::shared_ptr<MemoryBudget> budget_for_loading(std::optional<std::int64_t> max_memory) {
  // It has room for glslang at its own limit, beside the largest shader.
  constexpr std::int64_t usual_bytes = 1'200'000'000;
  if (max_memory.value_or(1) < 1) {
    throw Failure(Code::invalid_option, "the memory limit must be above 0")
        .with({OptionId::max_memory});
  }
  return std::make_shared<MemoryBudget>(MemoryBudget::Limit{
      max_memory.value_or(std::min(usual_bytes, share_of_machine())), !max_memory});
}

std::shared_ptr<MemoryBudget> budget_for(const Program& program) {
  const MemoryBudget& loading = *program.state().budget;
  MemoryBudget::Limit limit = loading.limit();
  if (limit.is_default) limit.bytes = share_of_machine();
  return std::make_shared<MemoryBudget>(limit, loading.taken());
}

}  // namespace whorl::api
