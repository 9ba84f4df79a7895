#pragma once

#include "media/bytes.h"
#include "media/encoder.h"

namespace whorl::media {

/// Holds each pixel of an animation at its last colour until it has changed enough to be worth
/// drawing again. A pixel that comes to rest gets its true colour, so nothing leaves a trail.
class SteadyPixels {
 public:
  /// Takes frames of bytes in order. No pixel of the result is further than `tolerance` from that
  /// of `frame`, as a distance in 8-bit RGBA.
  Frame next(const Frame& frame, int tolerance);

 private:
  Frame previous_;
  Frame shown_;
  Bytes frames_at_rest_;  ///< For each pixel.
};

}  // namespace whorl::media
