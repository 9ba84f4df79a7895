#pragma once

#include "backend/cpu/plan.h"

namespace llvm {
class Module;
}

namespace whorl::cpu {

/// Fills `target` with a RowFunction and with the functions that it calls.
/// Returns how many bytes of scratch memory they need for each group. Throws ShaderFault.
int emit_module(const Plan& plan, llvm::Module& target);

}  // namespace whorl::cpu
