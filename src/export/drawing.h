#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "export/pipeline.h"
#include "export/plan.h"

namespace whorl::exporting {

/// Goes through a plan's frames, and reports the progress. Every function throws Failure.
class Drawing {
 public:
  /// Generates the player's code, and settles the palette. Both arguments outlive the drawing.
  Drawing(const Plan& plan, render::Player& player);

  [[nodiscard]] const Exposure& exposure() const { return exposure_; }

  /// Shows an encoder the frames that it wants to see first. They come from `drawn` if that has all
  /// of the plan's frames. Otherwise they are drawn, unless frames are only cheap in order.
  void show_previews(media::Encoder& encoder, std::span<const media::Frame> drawn = {});

  /// The whole frames in order, until there are no more.
  std::optional<Shot> next_frame();

  /// Draws the shots of `job`, which need only say what differs from whole frames in order.
  void run(Job job);

  /// Counts progress afresh, for work whose steps are not the plan's frames.
  void start_steps(std::int64_t steps);
  void step_done();
  /// Counts a step that needs no work, without reporting it.
  void step_skipped() { ++steps_done_; }

 private:
  const Plan& plan_;
  render::Player& player_;
  Exposure exposure_;
  bool has_run_ = false;
  std::int64_t next_;
  std::int64_t steps_;  ///< 0 where it is unknown.
  std::atomic<std::int64_t> steps_done_ = 0;
};

}  // namespace whorl::exporting
