#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "whorl/image.h"

// The interface of apps/codecs. TIFF and EXR need a dozen shared libraries between them, which
// would slow every start, so they live in a module that is loaded when such a file comes.

namespace whorl::media {

/// What a decoder's four channels hold. Grey is repeated in the first three. CMYK has no alpha, and
/// each ink is inverted, so that the highest value is bare paper. Lab comes as floats, with L* up
/// to 100.
enum class ColorModel : std::uint8_t { rgb, grey, cmyk, lab };

/// What a file says about how to show its pixels.
struct PictureTags {
  ColorModel model = ColorModel::rgb;
  bool premultiplied = false;
  int orientation = 1;  ///< As in EXIF and TIFF: from 1, which is upright, to 8.
  std::string profile;  ///< An ICC profile; empty for sRGB.
};

/// Gives packed rows of zeros to decode into, or throws if the picture is past the limits.
using AllocatePixels =
    std::function<ImageView(std::int64_t width, std::int64_t height, PixelFormat)>;

/// Each function throws std::domain_error for a valid file that it cannot read, and another
/// std::exception for a damaged one. Any number may run at once.
struct CodecModule {
  using Read = PictureTags (*)(std::string_view content, const AllocatePixels& allocate);

  Read read_tiff;
  Read read_exr;
  /// Takes packed floats with straight alpha, and gives a whole file's content.
  std::string (*write_exr)(const ImageView& picture, bool halves);
};

}  // namespace whorl::media

/// The module's only exported function.
extern "C" [[gnu::visibility("default")]] const whorl::media::CodecModule* whorl_codec_module();
