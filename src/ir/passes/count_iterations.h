#pragma once

#include <optional>
#include <unordered_set>

#include "ir/ir.h"

namespace whorl::ir {

/// The most times that a loop body can begin, if constants alone decide that and it is not many.
std::optional<int> count_iterations(const Module& module, const Loop& loop);

/// The parameters and computed values of a loop that would be per-frame if it were unrolled.
std::unordered_set<Value> known_each_iteration(const Module& module, const Loop& loop);

}  // namespace whorl::ir
