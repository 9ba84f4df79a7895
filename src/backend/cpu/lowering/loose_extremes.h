#pragma once

#include "ir/ir.h"

namespace whorl::cpu {

/// AVX-512 has one instruction for a minimum or maximum that ignores a NaN, where the portable
/// form takes three. The two differ in which of two zeros they give, and for a signalling NaN.
/// This finds the fmin and fmax operations in which no pixel can show either difference.
ir::IdMap<ir::Value, bool> find_loose_extremes(const ir::Module& module);

}  // namespace whorl::cpu
