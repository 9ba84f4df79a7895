#pragma once

#include <cstdint>
#include <string_view>

#include "media/codec_module.h"
#include "media/image.h"

// The steps that all decoders of stills share.

namespace whorl::media {

/// Zeros to decode into, so that a codec which skips pixels cannot reveal old memory. Throws
/// Failure, naming the file, if the size is empty or past the limits.
Image blank_picture(std::int64_t width, std::int64_t height, PixelFormat format,
                    std::string_view name);

/// PictureTags::orientation from an EXIF block, with or without its "Exif" prefix.
int exif_orientation(std::string_view exif);

/// The size once a picture has been turned upright.
Size upright_size(Size stored, int orientation);

/// The picture as a viewer shows it: upright, in sRGB and with straight alpha.
Image as_shown(Image stored, const PictureTags& tags);

}  // namespace whorl::media
