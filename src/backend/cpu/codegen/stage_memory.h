#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>

namespace whorl::cpu {

/// Within each basic block, keeps in registers what is stored in an alloca and read back, and drops
/// the stores that change nothing or that nothing reads.
void drop_needless_accesses(llvm::Function& function);

/// Merges the allocas whose lives do not overlap, first those between which a value is copied. That
/// removes most copies, and lets the first-level cache hold what all the groups have.
void share_allocas(llvm::Function& function);

/// By the basic block of each stage, the address of the scratch memory of the group in turn.
using GroupMemories = llvm::DenseMap<const llvm::BasicBlock*, llvm::Value*>;

/// Replaces each alloca with a place in the group's memory, after its first `used_bytes`. Returns
/// the bytes then used.
int place_allocas(llvm::Function& function, const GroupMemories& memories, int used_bytes);

}  // namespace whorl::cpu
