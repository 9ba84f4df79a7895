#pragma once

#include <string>

#include "backend/gpu/emit/expressions.h"

namespace whorl::gpu {

struct FunctionsText {
  std::string text;
  int depth = 0;  ///< Of the most deeply nested block, once calls are inlined.
};

/// Each function of a lowered module as GLSL, with its results as `out` parameters. The entry
/// function is `function_0`. With `metered`, each iteration of a loop is charged to a global
/// `work_left`, the loop ends once that is negative, and it then calls `blame(spent, line)`.
FunctionsText write_functions(const ir::Module& module, Expressions& expressions, bool metered);

}  // namespace whorl::gpu
