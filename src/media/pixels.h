#pragma once

#include <cstdint>

#include "media/image.h"
#include "whorl/color.h"

// Work on whole pictures that several formats share.

namespace whorl::media {

/// From the least that a format must hold to the most.
enum class Alpha : std::uint8_t { opaque, on_or_off, partial };

/// Takes bytes.
[[nodiscard]] Alpha alpha_of(const Image& image);

/// Makes each pixel opaque or, if it is under half covered, transparent black.
void harden_alpha(Image& image);

/// Puts the picture over a colour, which may itself be partly transparent.
void put_over(Image& image, Color background);

/// The smallest rectangle that holds every difference; the first pixel where there is none.
[[nodiscard]] Region changed_area(const Image& before, const Image& after);

/// How many colour values of `part` show more than `tolerance` away from those of `whole`, in which
/// its top left lies at `origin`. Both have bytes, and the alpha is that of `whole`.
[[nodiscard]] std::size_t count_differences(const Image& whole, Point origin, const Image& part,
                                            int tolerance);

/// Copies a rectangle of one picture into another of the same format.
void copy_pixels(const Image& from, Region area, Image& to, Point place);

/// Adds a float picture to a sum of premultiplied ones. NaN counts as 0. With `clamp`, each sample
/// counts as it would show, so that one very bright sample does not bring back a jagged edge.
void accumulate(const Image& sample, float weight, bool clamp, Image& sum);
/// Gives a sum straight alpha again.
void unpremultiply(Image& sum);

/// Rounds floats to bytes. `dither` adds a fixed pattern, anchored to the frame in which the
/// picture's top left is at `origin`.
void quantise(const Image& floats, bool dither, Point origin, Image& bytes);

/// A copy with 8 bits a channel.
[[nodiscard]] Image to_rgba8(const Image& image);

/// Rounds `count` floats to 16 bits each, the high byte first.
void to_big_endian_words(const float* floats, std::size_t count, std::uint8_t* words);

/// Bayer's ordered dither: each of 0 to 63 once in every 8x8 block.
constexpr int dither_threshold(int x, int y) {
  const int mixed = x ^ y;
  return (mixed & 1) << 5 | (y & 1) << 4 | (mixed & 2) << 2 | (y & 2) << 1 | (mixed & 4) >> 1 |
         (y & 4) >> 2;
}

}  // namespace whorl::media
