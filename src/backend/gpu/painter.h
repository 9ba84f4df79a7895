#pragma once

#include <atomic>
#include <chrono>

#include "backend/gpu/functions.h"
#include "backend/gpu/pace.h"

namespace whorl::gpu {

/// Runs the current program over the current target, tile by tile. It stays one tile ahead of the
/// GPU, which so never idles, and times each tile for the pace.
class Painter {
 public:
  Painter(const Functions& gl, Pace& pace, const std::atomic<bool>* cancel)
      : gl_(gl), pace_(pace), cancel_(cancel) {}
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  /// Waits for the last tile.
  ~Painter() { await_tile(); }

  /// Covers this much from the target's corner. False if it was cancelled.
  bool paint(Size area);

 private:
  using Clock = std::chrono::steady_clock;

  void await_tile();

  const Functions& gl_;
  Pace& pace_;
  const std::atomic<bool>* cancel_;
  GLsync running_ = nullptr;
  int running_squares_ = 0;
  Clock::time_point last_ended_ = Clock::now();
};

}  // namespace whorl::gpu
