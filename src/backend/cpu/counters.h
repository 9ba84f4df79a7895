#pragma once

#include <array>
#include <cstdint>

#include "ir/ops.h"

namespace whorl::cpu {

/// What code that counts its work adds to. See WorkCounts.
struct Counters {
  std::array<std::int64_t, ir::op_count> vector_operations = {};  ///< By ir::Op.
  std::int64_t scalar_operations = 0;
  /// For each operation, its live lanes in the whole group, times the vectors that did it.
  std::int64_t live_lanes = 0;
};

}  // namespace whorl::cpu
