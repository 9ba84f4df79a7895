#include "media/steady_pixels.h"

#include <algorithm>
#include <memory>

#include "media/vectorised.h"

namespace whorl::media {
namespace {

/// Slowly changing pixels often rest for a frame or two, so the tolerance is halved for each frame
/// at rest. After this many, none is left.
constexpr int frames_until_settled = 5;

WHORL_VECTORISED void hold_pixels(const std::uint32_t* __restrict pixels,
                                  const std::uint32_t* __restrict previous,
                                  const std::uint32_t* __restrict shown, std::size_t count,
                                  int tolerance, std::uint8_t* __restrict frames_at_rest,
                                  std::uint32_t* __restrict out) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t pixel = pixels[i];
    const std::uint32_t held = shown[i];
    int distance = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      const int step =
          static_cast<int>(pixel >> shift & 255) - static_cast<int>(held >> shift & 255);
      distance += step * step;
    }
    const int rested = std::min<int>(frames_at_rest[i] + 1, frames_until_settled);
    const int rest = pixel == previous[i] ? rested : 0;
    frames_at_rest[i] = rest;
    const int most_distance = tolerance * tolerance >> (2 * rest);
    out[i] = distance <= most_distance ? held : pixel;
  }
}

}  // namespace

Frame SteadyPixels::next(const Frame& frame, int tolerance) {
  if (tolerance == 0 || !shown_) return shown_ = previous_ = frame;
  frames_at_rest_.resize(frame->pixel_count());
  const auto steady = std::make_shared<Image>(frame->size());
  hold_pixels(frame->row<std::uint32_t>(0), previous_->row<std::uint32_t>(0),
              shown_->row<std::uint32_t>(0), frame->pixel_count(), tolerance,
              frames_at_rest_.data(), steady->row<std::uint32_t>(0));
  previous_ = frame;
  return shown_ = steady;
}

}  // namespace whorl::media
