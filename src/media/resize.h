#pragma once

#include "media/image.h"

namespace whorl::media {

/// Repeats each pixel to fill `large`, which has the same format and is a whole number of times as
/// wide and as high.
void enlarge(const Image& small, Image& large);

/// Each new pixel is the mean of the area that it covers, weighted by alpha. `size` is no larger
/// than the picture's.
[[nodiscard]] Image shrink(const Image& image, Size size);

}  // namespace whorl::media
