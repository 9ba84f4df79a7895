#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "media/image.h"

namespace whorl::media {

/// Red in the low byte, as an RGBA8 pixel is in memory, with nothing above blue.
using Rgb = std::uint32_t;
constexpr Rgb rgb_bits = 0xffffff;

/// An index is a byte.
constexpr int most_palette_colors = 256;

struct WeightedColor {
  Rgb color = 0;
  float weight = 0;
};

using ColorSample = std::vector<WeightedColor>;

/// Each colour of a picture of bytes with its number of pixels, or nothing if there are more
/// colours than a palette holds. Wholly transparent pixels are left out.
std::optional<ColorSample> count_colors(const Image& image);

/// Every colour of a picture that has few, else those of some thousands of its pixels. Each weight
/// is a share of the picture. Wholly transparent pixels are left out.
ColorSample sample_colors(const Image& image);

}  // namespace whorl::media
