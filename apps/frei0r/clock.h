#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "whorl/renderer.h"

namespace whorl::frei0r {

struct ClockOptions {
  double start = 0;                ///< The shader's time at the host's time 0.
  std::optional<double> fps;       ///< Otherwise it is learnt from the times.
  std::optional<double> unit;      ///< Seconds in one unit of the host's time.
  std::optional<double> duration;  ///< How long `progress` takes to reach 1.
};

/// Works out a frame's rate, number and progress, of which a frei0r host says nothing.
class Clock {
 public:
  /// `in_order` is for FFmpeg: each call is the next frame, and the unit may be milliseconds.
  explicit Clock(bool in_order);

  /// Tells an editor's other clocks of a frame's time. Call it as soon as the frame arrives.
  void announce(double host_time);

  /// Frames whose time the host has lost are counted instead.
  FrameTime next(double host_time, const ClockOptions& options);

  /// Before release 8, FFmpeg drops a frame's time whenever it copies the frame to repack its rows.
  /// Its mark for no time is the lowest 64-bit number, scaled like any other.
  static bool is_lost(double host_time) { return !(host_time > -1e12); }

 private:
  class ProjectRate;

  double seconds_of(double host_time, const ClockOptions& options);
  void learn_rate(double step);

  bool in_order_;
  std::shared_ptr<ProjectRate> project_;
  std::int64_t calls_ = 0;
  std::optional<double> first_host_time_;
  std::optional<double> unit_;
  std::optional<double> fps_;
  double last_seconds_ = 0;
  double first_seconds_ = 0;
};

}  // namespace whorl::frei0r
