#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "export/pipeline.h"
#include "export/plan.h"

namespace whorl::exporting {

/// Goes once through a plan's frames, and reports the progress. Every function throws Failure.
class Drawing {
 public:
  /// Generates the player's code. Both arguments outlive the drawing.
  Drawing(const Plan& plan, render::Player& player);

  /// The whole frames in order, until there are no more.
  std::optional<Shot> next_frame();

  /// Draws the shots of `job`, which need only say what differs from whole frames in order.
  void run(Job job);

  /// For work whose steps are not frames.
  void set_steps(std::int64_t steps) { steps_ = steps; }
  void step_done();
  /// Counts a step that needs no work, without reporting it.
  void step_skipped() { ++steps_done_; }

 private:
  const Plan& plan_;
  render::Player& player_;
  std::int64_t next_;
  std::int64_t steps_;  ///< 0 where it is unknown.
  std::atomic<std::int64_t> steps_done_ = 0;
};

}  // namespace whorl::exporting
