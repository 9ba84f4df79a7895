#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "backend/cpu/plan.h"

namespace whorl::cpu {

enum class CodeForm : std::uint8_t { object, assembly, llvm_ir };

struct GeneratedCode {
  std::string bytes;
  std::size_t scratch_bytes = 0;
};

/// Runs LLVM's back end on a lowered module. The IR's own passes have done what LLVM's optimiser
/// would, in a fraction of its time. Throws ShaderFault.
GeneratedCode generate(const Plan& plan, CodeForm form);

/// Everything about this processor and this LLVM that the code for an instruction set depends on.
std::string target_identity(Isa isa);

}  // namespace whorl::cpu
