#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <vector>

namespace whorl::cpu {

/// The alloca that a load or a store accesses, or null.
llvm::AllocaInst* alloca_of(llvm::Value& access);

/// Which of a function's allocas cannot share their memory, as a register allocator finds it.
struct Interference {
  struct Copy {
    unsigned from = 0;
    unsigned to = 0;
    int loop_depth = 0;
  };

  std::vector<llvm::AllocaInst*> allocas;  ///< In the order of their first accesses.
  std::vector<llvm::BitVector> rivals;     ///< For each, those that are live where it is written.
  std::vector<Copy> copies;
};

/// The function has been cut into stages. A stage's jump back to itself does not count, because
/// each of its iterations has memory of its own. A group that skips some code takes the edge around
/// it, so ordinary liveness holds for every group.
Interference find_interference(llvm::Function& function);

}  // namespace whorl::cpu
