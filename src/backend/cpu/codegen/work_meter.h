#pragma once

#include <vector>

#include "backend/cpu/codegen/memory.h"

namespace whorl::cpu {

/// Emits the counting of loop iterations against RowJob::work_left. When that runs out, the
/// innermost loop that has spent half of the budget is named as the culprit, and the code gives up.
class WorkMeter {
 public:
  WorkMeter(llvm::IRBuilder<>& builder, Memory& memory, llvm::BasicBlock* give_up)
      : ir_(builder), memory_(memory), give_up_(give_up) {}

  /// Before each block of pixels.
  void refill();
  void enter(const ir::Loop& loop, std::int32_t iteration_cost);
  void charge_iteration(llvm::Value* group_count);
  void leave() { loops_.pop_back(); }
  void check_after_call() { give_up_if_negative(work_left()); }

 private:
  struct OpenLoop {
    std::int32_t iteration_cost;
    llvm::BasicBlock* give_up;
  };

  llvm::Value* work_left();
  void give_up_if_negative(llvm::Value* work);
  [[nodiscard]] llvm::BasicBlock* innermost() const;

  llvm::IRBuilder<>& ir_;
  Memory& memory_;
  llvm::BasicBlock* give_up_;
  std::vector<OpenLoop> loops_;
};

}  // namespace whorl::cpu
