#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "export/camera.h"
#include "media/encoder.h"

namespace whorl::exporting {

/// A frame, or a part of one.
struct Shot {
  std::int64_t index = 0;
  Region region;
};

/// Where shots come from and go to. Each is called one at a time, in the shots' order.
struct Job {
  std::function<std::optional<Shot>()> next;
  /// Its result, and the result of that, run as media::Encoder says.
  std::function<media::Encoder::Compress(const Shot&, media::Frame)> accept;
  std::function<void()> on_written;
  Size largest_shot;
  bool compresses = true;  ///< Otherwise only drawing and writing can overlap.
  /// Gives a shot that was drawn earlier, or null to have it drawn. May be empty.
  std::function<media::Frame(const Shot&)> recall;
};

/// Whether to draw several frames at once, because one is too small to keep every thread busy.
bool spreads_across_frames(const render::Facts& facts, Size size);

/// Draws, compresses and writes different shots at the same time, in memory that does not grow with
/// their number.
void run_pipeline(const Job& job, render::Player& player, const Exposure& exposure);

}  // namespace whorl::exporting
