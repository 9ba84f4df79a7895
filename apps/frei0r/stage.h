#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "instance.h"
#include "options.h"
#include "underlay.h"

namespace whorl::frei0r {

/// An input, ready to draw the host's frames. Every function throws Errors or cli::UsageError.
class Stage {
 public:
  Stage(const std::string& input, Options options, const Frame& frame);

  [[nodiscard]] const ClockOptions& clock_options() const { return options_.clock; }

  void move_sliders(const SliderPositions& positions);
  /// The pixels are laid out as in the constructor's frame. `in` is null for a source.
  void draw(const FrameTime& time, const std::uint32_t* in, std::uint32_t* out);

 private:
  struct FirstFrame {
    FrameTime time;
    std::vector<std::uint32_t> pixels;
  };

  void route_frame(const Program& program, bool is_source);
  void settle_sliders(const Program& program);
  void keep_or_replay_first(const FrameTime& time, const std::uint32_t* in);
  void render(const FrameTime& time, const std::uint32_t* in, std::uint32_t* out);
  [[nodiscard]] ImageView view_of(const std::uint32_t* pixels) const;

  Options options_;
  Frame frame_;                        ///< Only its layout is used.
  Size size_;                          ///< Of the picture, at the frame's top left.
  std::vector<std::string> samplers_;  ///< Those that read the frame.
  std::optional<Renderer> renderer_;
  std::optional<Underlay> underlay_;
  SliderPositions positions_;
  std::int64_t frames_drawn_ = 0;
  FirstFrame first_;
  std::vector<std::uint32_t> copy_;  ///< Of the frame, where it is also the target.
};

}  // namespace whorl::frei0r
