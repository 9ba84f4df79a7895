#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "graph/texture_input.h"

namespace whorl::hosts {

/// One texel of this colour, in the shape that a sampler of this GLSL type takes.
inline std::shared_ptr<const Texels> solid_texels(const std::array<std::uint8_t, 4>& color,
                                                  std::string_view sampler_type) {
  Texels texels = {.size = {1, 1}};
  if (sampler_type.ends_with("3D")) texels.kind = TextureKind::volume;
  if (sampler_type.ends_with("Array")) texels.kind = TextureKind::array;
  if (sampler_type.ends_with("Cube")) texels = {{1, 1}, 6, TextureKind::cube};
  for (int i = 0; i < 4 * texels.layers; ++i) texels.bytes.push_back(std::byte{color[i % 4]});
  return std::make_shared<const Texels>(std::move(texels));
}

}  // namespace whorl::hosts
