#pragma once

#include <cstdint>
#include <memory>

#include "media/bytes.h"
#include "media/encoder.h"
#include "media/palette.h"

// The bytes of a GIF. They are not left to cgif, because it compresses one frame at a time, and
// on a single core it takes about 1.7 times as long for a file of the same size. That was measured
// with cgif 0.3 on the same indices, for 512x512 frames of @whirlpool, @ripple and @spotlight.

namespace whorl::media {

/// The last index is kept for transparent pixels.
constexpr int most_gif_colors = most_palette_colors - 1;

using SharedPalette = std::shared_ptr<const Palette>;

/// Everything that decides one frame's bytes.
struct GifFrame {
  Frame image;
  Frame under;  ///< What the screen shows beforehand; empty if it is clear.
  SharedPalette palette;
  bool same_palette = false;  ///< `under` was drawn with it too.
  bool own_table = false;     ///< The palette is not the one in the file's header.
  bool has_holes = false;
  bool cleared_after = false;
  std::int64_t centiseconds = 0;
};

/// The start of a file that plays for ever.
Bytes gif_header(Size size, const Palette& palette);

/// Any number may run at once.
Bytes encode_gif_frame(const GifFrame& frame);

}  // namespace whorl::media
