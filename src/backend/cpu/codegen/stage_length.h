#pragma once

#include <cstddef>
#include <span>

#include "backend/cpu/codegen/group_values.h"
#include "backend/cpu/isa.h"

namespace whorl::cpu {

/// How many of these instructions, which are consecutive work, the next stage should have.
std::size_t stage_length(std::span<llvm::Instruction* const> work, const GroupValues& values,
                         Isa isa);

}  // namespace whorl::cpu
