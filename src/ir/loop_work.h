#pragma once

#include <cstdint>

#include "base/error.h"
#include "ir/ir.h"

// How every back end tells an endless loop: each iteration is charged to a budget.

namespace whorl::ir {

class LoopWork {
 public:
  /// The module must outlive it.
  explicit LoopWork(const Module& module);

  /// In simple instructions. Calls count in full, and inner loops for one iteration.
  [[nodiscard]] std::int32_t per_iteration(const Loop& loop) const;

 private:
  const Module& module_;
  std::vector<double> functions_;
};

/// What to throw for a pixel that has spent its budget, mostly in the loop at `line`.
ShaderFault endless_loop(std::int32_t budget, int line);

}  // namespace whorl::ir
