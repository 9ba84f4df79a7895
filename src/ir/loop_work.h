#pragma once

#include <cstdint>

#include "base/error.h"
#include "ir/ir.h"

// How every back end tells an endless loop: each turn is charged to a budget.

namespace whorl::ir {

/// In simple instructions. It is at most 2,000, however large the body.
std::int32_t work_per_turn(const Module& module, const Loop& loop);

/// What to throw for a pixel that has spent its budget, mostly in the loop at `line`.
ShaderFault endless_loop(std::int32_t budget, int line);

}  // namespace whorl::ir
