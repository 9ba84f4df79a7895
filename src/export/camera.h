#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "export/timetable.h"
#include "media/image.h"
#include "media/palette.h"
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
  bool hard_alpha = false;
  std::shared_ptr<const media::Palette> palette;  ///< Null where any colour may appear.
  int scale = 1;

  /// The size of the finished frame, for this much of the shader's picture.
  [[nodiscard]] Size enlarged(Size drawn) const {
    return {drawn.width * scale, drawn.height * scale};
  }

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

  /// `frame` has the enlarged size. `origin` is where its top left lies in the shader's picture.
  void shoot(std::int64_t index, Point origin, media::Image& frame);

 private:
  void shoot_unscaled(std::int64_t index, Point origin, media::Image& frame);
  void average(std::int64_t index, Point origin, media::Image& sum);
  void add_samples(render::Player& player, const FrameTime& time, Point origin, float weight,
                   media::Image& sum);

  render::Player& player_;
  const Exposure& exposure_;
  std::optional<render::Player> ahead_;  ///< Plays on past the end, for a crossfade.
  media::Image unscaled_;
  media::Image floats_;
  media::Image sample_;
};

}  // namespace whorl::exporting
