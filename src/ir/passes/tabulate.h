#pragma once

#include "ir/ir.h"

namespace whorl::ir {

/// Particles, waves and lights are loops in which the counter and the uniforms alone feed hashes
/// and sines. Where such a loop is too long to unroll, this works those values out once a frame,
/// for every iteration, and has the loop look them up.
void tabulate_loops(Module& module);

}  // namespace whorl::ir
