#pragma once

#include "ir/ir.h"

namespace whorl::ir {

/// What differs among the pixels that run together.
struct Divergence {
  /// A value that is not varying is the same in every pixel that is there to see it.
  IdMap<Value, bool> varying;
  /// Pixels may reach the label at different times, so the early ones must wait there.
  IdMap<Label, bool> waits;
  /// Some pixels may jump past the label while others reach it.
  IdMap<Label, bool> bypassed;
};

/// A loop counter stays uniform even though pixels leave at different iterations, because a value
/// gets out of a loop only as the result of a scope.
Divergence analyse_divergence(const Module& module);

}  // namespace whorl::ir
