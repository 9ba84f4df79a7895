#pragma once

#include "media/bytes.h"
#include "media/image.h"
#include "whorl/export.h"

// Each gives a whole file's content. Any number may run at once. They throw Failure.

namespace whorl::media {

/// Bytes give 8 bits a channel and floats 16.
Bytes encode_png(const Image& image, bool with_alpha, const EncoderOptions& options);

/// Takes bytes, and ignores their alpha.
Bytes encode_jpeg(const Image& image, const EncoderOptions& options);

/// Takes floats, and stores them premultiplied: as floats, or as halves with a depth of 16.
Bytes encode_exr(const Image& image, const EncoderOptions& options);

/// Takes bytes. Lossless unless a quality under 100 is given.
Bytes encode_webp(const Image& image, const EncoderOptions& options);

}  // namespace whorl::media
