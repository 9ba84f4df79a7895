#pragma once

#include "backend/cpu/kernel_options.h"
#include "ir/interface.h"
#include "ir/ir.h"

namespace whorl::cpu {

/// Leaves only primitives: built-in functions and sampling are spelt out. The entry function then
/// gives the target's own words, one for bytes or four for floats, and after them, if discarded
/// pixels are to keep their texel, whether the pixel was discarded.
void lower(ir::Module& module, const ir::Interface& interface, const KernelOptions& options);

}  // namespace whorl::cpu
