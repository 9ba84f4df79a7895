#pragma once

#include "ir/samplers.h"

namespace whorl::gpu {

/// Leaves only what GLSL defines for every input, and the built-in functions that GPUs have in
/// hardware.
void lower(ir::Module& module, const ir::Interface& interface, ir::SamplerStates samplers);

}  // namespace whorl::gpu
