#pragma once

#include "media/codec_module.h"

// CodecModule gives the contract of these functions.

namespace whorl::codecs {

/// Reads the first page.
media::PictureTags read_tiff(std::string_view content, const media::AllocatePixels& allocate);

/// Reads the display window of the first part.
media::PictureTags read_exr(std::string_view content, const media::AllocatePixels& allocate);
std::string write_exr(const ImageView& picture, bool halves);

}  // namespace whorl::codecs
