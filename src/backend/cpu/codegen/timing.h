#pragma once

#include <cstdint>

#include "backend/cpu/isa.h"

namespace llvm {
class Instruction;
}

namespace whorl::cpu {

/// The kinds of execution unit. Current x86 cores have two vector pipes that multiply, two that add
/// or compare, and one divider.
enum class Unit : std::uint8_t {
  none,  ///< The instruction becomes part of those that use it, or of none at all.
  multiplier,
  adder,
  any_pipe,
  divider,
  memory,
};
constexpr int unit_count = static_cast<int>(Unit::memory) + 1;

struct InstructionTiming {
  Unit unit = Unit::any_pipe;
  int latency = 2;
  int half_cycles_busy = 0;  ///< For the divider, which takes one instruction at a time.
};

/// As measured on Zen 5. Other cores differ by a cycle or so, which their own reordering absorbs.
InstructionTiming timing_of(const llvm::Instruction& instruction, Isa isa);

}  // namespace whorl::cpu
