#pragma once

#include <optional>

#include "whorl/image.h"

// A driver resets a GPU that spends too long on one draw, so heavy frames are drawn in tiles.

namespace whorl::gpu {

/// Tiles are made of whole squares of this many pixels a side.
constexpr int square_side = 64;

/// How large one shader's tiles may be. It follows the time that they take.
class Pace {
 public:
  /// `most_work` is the operations that one pixel can take.
  explicit Pace(double most_work);

  [[nodiscard]] int squares() const { return squares_; }

  void record(int squares, double seconds);

 private:
  int squares_;
  int most_squares_;
};

/// Cuts an area into tiles, whose size may change on the way.
class Tiling {
 public:
  explicit Tiling(Size area) : area_(area) {}

  /// At most this many squares, until the area is covered.
  std::optional<Region> next(int squares);

 private:
  Size area_;
  Point next_;
};

int squares_in(Size size);

}  // namespace whorl::gpu
