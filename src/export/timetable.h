#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "export/output.h"
#include "render/player.h"

namespace whorl::exporting {

/// The moments that an export shows. An index counts frames from the export's first.
struct Timetable {
  double start = 0;
  double fps = 30;
  std::optional<std::int64_t> frames;  ///< Unknown while they come from standard input.
  double lone_progress = 0;            ///< Where a single frame would lie in the whole animation.
  /// Where frames follow a clip that is uneven: each one's time, then the time at which the last
  /// ends. `fps` is then the clip's usual rate.
  std::vector<double> times;

  /// The frame's number as the shader sees it, which also names its file.
  [[nodiscard]] std::int64_t number(std::int64_t index) const;
  [[nodiscard]] FrameTime at(std::int64_t index) const;
  /// The part of `times` for the frames from this one on.
  [[nodiscard]] std::span<const double> times_from(std::int64_t index) const {
    return std::span(times).subspan(times.empty() ? 0 : index);
  }
  /// As `at`, by number, for any frame from 0, even before the export's first.
  [[nodiscard]] FrameTime at_number(std::int64_t frame) const;
};

/// Settles the rate and length from the options, the input and the kind of output, in that order.
/// Throws Failure.
Timetable plan_timetable(const Timing& timing, const Output& output, const render::Facts& facts,
                         const Monitor& monitor);

}  // namespace whorl::exporting
