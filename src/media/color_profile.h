#pragma once

#include <string_view>

#include "media/codec_module.h"
#include "media/image.h"

namespace whorl::media {

/// Converts a picture with straight alpha from an ICC profile's colours to sRGB, and returns
/// whether it did. The pixels keep their exact values if the profile is sRGB's own. As in browsers,
/// a profile that is missing, damaged or for another colour model is ignored.
bool convert_to_srgb(Image& image, ColorModel model, std::string_view profile);

}  // namespace whorl::media
