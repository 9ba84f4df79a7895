#pragma once

#include "backend/cpu/codegen/memory.h"

namespace whorl::cpu {

/// Emits code that adds an operation, whose result this is, to RowJob::counters.
void emit_count(Vectors& vectors, Memory& memory, ir::Op op, const Lanes& result,
                const Lanes& mask);

}  // namespace whorl::cpu
