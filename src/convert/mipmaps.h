#pragma once

#include "convert/sampling.h"

// Mipmaps that the target cannot make: those of a cube or a volume, which is a column of flat
// layers there, and those of Godot's viewports. They lie in an atlas that is as wide as the texture
// and half as high. Level n starts at x = width - (width >> (n - 1)), and has its layers in a
// column.

namespace whorl::convert {

/// Enough for 4096 pixels.
constexpr int last_mipmap_level = 12;
/// A buffer's atlas is drawn in stages, each of which adds this many levels to the one before. So
/// no pixel reads more than 256 texels.
constexpr int levels_per_stage = 4;

/// What a texture call gives, with levels from the atlas. The call has no offset or projection.
Expr read_from_mipmaps(Module& module, Expr call, const SamplerPlan& texture,
                       const SamplerPlan& atlas);

/// The colour at `pixel` of an atlas that has levels_per_stage more levels than `earlier`, which
/// has `known`. `earlier` is null if that is 0.
Expr next_mipmaps(Module& module, Expr pixel, const SamplerPlan& texture,
                  const SamplerPlan* earlier, int known);

}  // namespace whorl::convert
