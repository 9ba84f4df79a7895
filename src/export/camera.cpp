#include "export/camera.h"

#include <algorithm>

#include "media/pixels.h"
#include "media/resize.h"

namespace whorl::exporting {
namespace {

media::Image& sized(media::Image& scratch, Size size, PixelFormat format = PixelFormat::rgba32f) {
  if (scratch.size() != size) scratch = media::Image(size, format);
  return scratch;
}

}  // namespace

PixelFormat Exposure::drawn_pixels() const {
  return samples() > 1 || crossfade > 0 || dither ? PixelFormat::rgba32f : pixels;
}

void Camera::shoot(std::int64_t index, Point origin, media::Image& frame) {
  const int scale = exposure_.scale;
  if (scale == 1) return shoot_unscaled(index, origin, frame);
  const Size drawn = {frame.size().width / scale, frame.size().height / scale};
  shoot_unscaled(index, origin, sized(unscaled_, drawn, frame.format()));
  media::enlarge(unscaled_, frame);
}

void Camera::shoot_unscaled(std::int64_t index, Point origin, media::Image& frame) {
  const bool direct = exposure_.drawn_pixels() == frame.format();
  media::Image& drawn = direct ? frame : sized(floats_, frame.size());
  const double elapsed = static_cast<double>(index) / exposure_.timetable.fps;
  if (exposure_.samples() > 1 || elapsed < exposure_.crossfade) {
    average(index, origin, drawn);
  } else {
    player_.draw(exposure_.timetable.at(index), drawn.view(), origin);
  }
  if (!direct) media::quantise(drawn, exposure_.dither, origin, frame);
  if (exposure_.hard_alpha) media::harden_alpha(frame);
  if (exposure_.background) media::put_over(frame, *exposure_.background);
  if (exposure_.palette) exposure_.palette->recolor(frame, origin);
}

void Camera::average(std::int64_t index, Point origin, media::Image& sum) {
  const Timetable& timetable = exposure_.timetable;
  const double elapsed = static_cast<double>(index) / timetable.fps;
  const float own_share = elapsed < exposure_.crossfade ? elapsed / exposure_.crossfade : 1;
  std::ranges::fill(sum.bytes(), std::byte{});
  if (own_share > 0) add_samples(player_, timetable.at(index), origin, own_share, sum);
  if (own_share < 1) {
    // The first frame is wholly the one that would follow the last.
    if (!ahead_) ahead_ = player_.copy();
    add_samples(*ahead_, timetable.at(index + timetable.frames.value()), origin, 1 - own_share,
                sum);
  }
  media::unpremultiply(sum);
}

void Camera::add_samples(render::Player& player, const FrameTime& time, Point origin, float weight,
                         media::Image& sum) {
  const int side = exposure_.antialias;
  const auto offset = [&](int step) { return (static_cast<float>(step) + 0.5F) / side - 0.5F; };
  media::Image& sample = sized(sample_, sum.size());
  for (int moment = 0; moment < exposure_.motion_blur; ++moment) {
    // The shutter is open from this frame's time until the next one's.
    const double seconds = moment / (exposure_.motion_blur * time.fps);
    for (int place = 0; place < side * side; ++place) {
      player.draw(time, sample.view(), origin,
                  {offset(place % side), offset(place / side), seconds});
      media::accumulate(sample, weight / exposure_.samples(), !exposure_.high_range, sum);
    }
  }
}

}  // namespace whorl::exporting
