#pragma once

#include "backend/cpu/isa.h"

namespace llvm {
class BasicBlock;
}

namespace whorl::cpu {

/// Reorders a block by list scheduling, so that independent chains overlap and the vectors drift
/// out of step. In the source's order, a core sees only a chain or two at a time, and waits on
/// their latency. LLVM's own scheduler would undo the interleaving to save registers.
void schedule(llvm::BasicBlock& block, Isa isa);

}  // namespace whorl::cpu
