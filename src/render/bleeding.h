#pragma once

#include "media/image.h"

namespace whorl::render {

/// A copy of a picture in bytes, whose nearly transparent pixels have the colour of the nearest
/// pixel that is not. Filtering then leaves no dark fringe around a sprite.
media::Image with_colors_bled(const ImageView& picture);

}  // namespace whorl::render
