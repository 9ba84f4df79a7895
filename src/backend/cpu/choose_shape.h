#pragma once

#include "backend/cpu/block_shape.h"
#include "backend/cpu/kernel_options.h"
#include "ir/ir.h"

namespace whorl::cpu {

/// Chooses how many vectors run together, and how they lie, for a lowered module.
BlockShape choose_shape(const ir::Module& module, const KernelOptions& options);

/// Whether so few pixels will be drawn that compiling sooner matters more than faster code.
bool draws_few_pixels(const KernelOptions& options);

}  // namespace whorl::cpu
