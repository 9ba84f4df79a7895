#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "whorl/image.h"

namespace whorl::frei0r {

/// The host's pixels for one frame.
struct Frame {
  Size size;
  int stride = 0;                     ///< In pixels.
  const std::uint32_t* in = nullptr;  ///< Null for a source. It may be the same as `out`.
  std::uint32_t* out = nullptr;

  /// How many pixels lie at each of the two addresses.
  [[nodiscard]] std::ptrdiff_t length() const { return std::ptrdiff_t{stride} * size.height; }
};

/// With its `threads` property, MLT cuts a frame into equal slices, and passes each as if it were a
/// frame, in any order. A shader needs the whole picture, so this joins them again. MLT keeps all
/// the slices' memory until the last call has returned.
class SliceJoiner {
 public:
  /// Call it between frames, which is when MLT sets the parameters.
  void end_frame();

  /// The slices so far as one frame, unless more are expected. Nothing says how many the first
  /// frame has, so it is returned each time that its slices touch.
  std::optional<Frame> add(const Frame& slice);

 private:
  std::vector<Frame> slices_;
  std::size_t expected_ = 1;
};

}  // namespace whorl::frei0r
