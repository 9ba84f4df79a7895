#pragma once

#include "ir/ir.h"

namespace whorl::gpu {

/// The most that one pixel can do. Where a loop's length is not known, two of these are infinite.
struct Workload {
  double size = 0;        ///< Operations in the code once every call is inlined, as drivers do.
  double work = 0;        ///< Operations that are run.
  double iterations = 0;  ///< Of all loops together.
};

Workload workload_of(const ir::Module& module);

}  // namespace whorl::gpu
