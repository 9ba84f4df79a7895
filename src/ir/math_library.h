#pragma once

#include "ir/builder.h"

namespace whorl::ir {

/// Spells a built-in function in primitives. This is the only implementation of each, so folded
/// constants, per-frame values and every instruction set agree to the bit.
Value expand_builtin(Builder& builder, const Definition& definition);

/// Whether this fmin or fmax is spelt with a test for NaN in each pixel.
bool needs_nan_test(const Module& module, const Definition& extreme);

}  // namespace whorl::ir
