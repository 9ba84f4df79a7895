#pragma once

#include <span>

#include "backend/cpu/codegen/vectors.h"
#include "ir/passes/divergence.h"

namespace whorl::cpu {

// With AVX2's 16 registers, vectors that take turns at each instruction spill most temporaries. So
// each does a few in its turn, which the processor still overlaps with the next vector's.

constexpr std::size_t turn_lookahead = 32;

/// How many of the `next` computations make a turn. It ends where the fewest of its values are
/// still needed.
std::size_t turn_length(const ir::Module& module, const ir::Divergence& divergence,
                        std::span<const ir::Value> next);

/// Reorders the end of `block`, after `last_kept` or else all of it, so that each vector of
/// `results` is computed before the next is begun. That code must have no side effects.
void stagger(llvm::BasicBlock& block, llvm::Instruction* last_kept, std::span<const Lanes> results);

}  // namespace whorl::cpu
