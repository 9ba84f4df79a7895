#pragma once

#include "ir/ir.h"

namespace whorl::ir {

/// Turns `(x * per_frame) * constant` into `(x * constant) * per_frame`, if nothing else reads the
/// first product. GLSL leaves the order open, and a hash turns it into another picture. This is the
/// order of all Mesa's drivers: see "Propagate constants" in its nir_opt_algebraic.py.
void order_factors(Module& module);

}  // namespace whorl::ir
