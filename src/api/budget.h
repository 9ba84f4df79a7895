#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "base/memory.h"
#include "whorl/program.h"

namespace whorl::api {

/// For reading an input. Throws Failure if the limit is not above 0.
std::shared_ptr<MemoryBudget> budget_for_loading(std::optional<std::int64_t> max_memory);

/// For one renderer or export. What the program holds counts against it.
std::shared_ptr<MemoryBudget> budget_for(const Program& program);

}  // namespace whorl::api
