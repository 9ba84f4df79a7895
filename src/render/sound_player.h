#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "render/job.h"
#include "render/layout.h"
#include "render/timeline.h"

namespace whorl::render {

/// Draws a job's sound pass as a picture of its own, a block of samples at a time.
class SoundPlayer {
 public:
  /// Generates the code. Throws Failure.
  explicit SoundPlayer(const Job& picture);

  /// Fills left and right pairs. It is silent before time 0, and outside its layer's time.
  void draw(std::int64_t first_sample, std::span<float> stereo);

 private:
  std::span<const float, 2> sample(std::int64_t index);

  TimeSpan span_;
  Job job_;
  std::optional<Timeline> timeline_;
  std::vector<float> block_;
  std::optional<std::int64_t> first_;  ///< The first sample of `block_`.
};

}  // namespace whorl::render
