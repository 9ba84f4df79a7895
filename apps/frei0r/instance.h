#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "clock.h"
#include "frame.h"
#include "host.h"
#include "whorl/image.h"

namespace whorl::frei0r {

constexpr int slider_count = 4;
using SliderPositions = std::array<std::optional<double>, slider_count>;

/// The plug-in's parameters, as the host has set them.
struct Knobs {
  std::string input;
  std::string options;
  SliderPositions sliders;
};

class Stage;

/// One use of the plug-in.
class Instance {
 public:
  Instance(Size size, Host host);
  ~Instance();

  /// Draws a frame as the knobs now say. A failure is printed once, and drawn as magenta checks
  /// until the input or the options change. `in` is null for a source, and may be the same as
  /// `out`. Several threads may call it at once.
  void update(double time, const std::uint32_t* in, std::uint32_t* out);

  [[nodiscard]] const Knobs& knobs() const { return knobs_; }
  /// The knobs, for the host to change between frames.
  Knobs& turn_knobs();

 private:
  void draw(double time, const Frame& frame);
  void load(const Frame& frame);
  void fail(const std::string& text);

  Size size_;
  Host host_;
  Clock clock_;  ///< It outlives a change of input or options.
  std::mutex mutex_;
  SliceJoiner slices_;
  Knobs knobs_;
  // What `stage_` or `failed_` comes from.
  Knobs loaded_;
  Size loaded_size_;
  std::unique_ptr<Stage> stage_;
  bool failed_ = false;
  bool warned_of_time_ = false;
};

}  // namespace whorl::frei0r
