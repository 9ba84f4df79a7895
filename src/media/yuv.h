#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "media/clip.h"
#include "media/image.h"

// Conversion between RGBA and a video's planes. Chroma is averaged one way and repeated the other,
// so a picture that passes through unchanged loses none.
//
// ffmpeg's own conversion differs from release to release, and is either a few levels off or
// several times slower. libyuv (release 1857) cannot write BT.709, and reads it up to 14 levels off
// where this is 2 off, over random colours. At 1080p it would save 0.15 ms a frame.

namespace whorl::media {

/// Luma, blue difference, red difference and perhaps alpha, each packed, one after the other. A
/// sample of over 8 bits is a 16-bit word.
struct Planes {
  Size size;
  ColorDetail detail;
  bool has_alpha = false;

  /// An odd last column or row has chroma of its own.
  [[nodiscard]] Size chroma_size() const;
  [[nodiscard]] std::size_t byte_count() const;
  /// ffmpeg's name for the pixel format.
  [[nodiscard]] std::string name() const;
};

/// The shares of red and blue in luma.
struct LumaWeights {
  float red;
  float blue;
};

/// `matrix` is ffprobe's name for it.
LumaWeights luma_weights(std::string_view matrix);

/// Writes BT.709, in limited range. The image holds bytes or floats, and has the planes' size.
void rgba_to_planes(const Image& image, const Planes& planes, std::uint8_t* bytes);

/// The image holds bytes or floats, and has the planes' size.
void planes_to_rgba(const std::uint8_t* bytes, const Planes& planes, LumaWeights weights,
                    bool full_range, Image& image);

}  // namespace whorl::media
