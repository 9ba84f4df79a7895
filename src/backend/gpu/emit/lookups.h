#pragma once

#include "ir/samplers.h"

namespace whorl::gpu {

/// Spells a texture function in lookups whose result every driver agrees on: of floats, from one
/// known sampler, with offsets that GLSL allows, and with fetches and levels within range.
ir::Values lower_sample(ir::Builder& builder, const ir::SampleRequest& request,
                        const ir::Interface& interface, ir::SamplerStates states);

}  // namespace whorl::gpu
