#pragma once

#include <string_view>

#include "graph/texture_input.h"

namespace whorl::hosts {

/// Something like the Shadertoy file of this kind whose name, without its ending, is `stem`.
/// Shaders compute with the noise textures, so those have their real size and channel layout.
TextureOrigin stand_in(std::string_view kind, std::string_view stem);

/// Something like the site's colour noise of 256x256, and like its font.
TextureOrigin noise_stand_in();
TextureOrigin font_stand_in();

/// Whether the site loads this texture with red alone.
bool is_single_channel(std::string_view stem);

}  // namespace whorl::hosts
