#pragma once

#include "backend/cpu/isa.h"

namespace llvm {
class Function;
}

namespace whorl::cpu {

/// Turns the code of one group into code for all the groups of a block, by loop fission: each basic
/// block is cut into short stages, and each stage becomes a loop over the running groups.
///
/// A shader is mostly long chains of dependent instructions. Interleaved vectors hide their latency
/// only until the registers run out. The iterations of a stage do not depend on each other, so the
/// processor overlaps them in its own, far more numerous, registers. A group whose pixels have all
/// left a branch or a loop is skipped.
///
/// A value that outlives its stage goes through the group's scratch memory, as does every alloca of
/// a vector. They are placed after the `used_bytes` that are taken there. Returns the new total.
int cut_into_stages(llvm::Function& function, Isa isa, int used_bytes);

}  // namespace whorl::cpu
