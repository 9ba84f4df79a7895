#pragma once

#include "ir/ir.h"

namespace whorl::gpu {

/// Dissolves each scope that is followed only by a jump: its own jumps go straight there. A chain
/// of `else if`s is then a list rather than a nest, whose depth drivers limit.
void merge_tails(ir::Module& module);

}  // namespace whorl::gpu
