#pragma once

#include <vector>

#include "ir/ir.h"

namespace whorl::cpu {

/// LLVM's register allocator takes time that grows with the square of the values that are alive at
/// once. In a function with hundreds of them, nearly all end up in memory anyway, so the long-lived
/// ones are put there from the start.
struct LongLived {
  std::vector<bool> crowded;  ///< By function.
  ir::IdMap<ir::Value, bool> in_memory;

  [[nodiscard]] bool any() const;
};

/// In any one function.
int most_live_values_in(const ir::Module& module);

LongLived find_long_lived(const ir::Module& module);

}  // namespace whorl::cpu
