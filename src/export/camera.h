#pragma once

#include <cstdint>
#include <optional>

#include "export/timetable.h"
#include "media/image.h"
#include "render/player.h"

namespace whorl::exporting {

/// How the shader's samples become a frame.
struct Exposure {
  Timetable timetable;
  int antialias = 1;
  int motion_blur = 1;
  double crossfade = 0;
  std::optional<Color> background;
  bool dither = false;
  bool high_range = false;                  ///< Colours above 1 are kept.
  PixelFormat pixels = PixelFormat::rgba8;  ///< Of the finished frame.

  [[nodiscard]] int samples() const { return antialias * antialias * motion_blur; }
  /// What the player must be compiled for.
  [[nodiscard]] PixelFormat drawn_pixels() const;
};

/// Makes finished frames. With nothing to average or dither, the shader draws straight into them.
/// One thread uses it at a time.
class Camera {
 public:
  /// Both outlive it, and `player` is compiled.
  Camera(render::Player& player, const Exposure& exposure) : player_(player), exposure_(exposure) {}

  /// `origin` is where the top left of `frame` lies in the whole picture.
  void shoot(std::int64_t index, Point origin, media::Image& frame);

 private:
  void average(std::int64_t index, Point origin, media::Image& sum);
  void add_samples(render::Player& player, const FrameTime& time, Point origin, float weight,
                   media::Image& sum);

  render::Player& player_;
  const Exposure& exposure_;
  std::optional<render::Player> ahead_;  ///< Plays on past the end, for a crossfade.
  media::Image floats_;
  media::Image sample_;
};

}  // namespace whorl::exporting
