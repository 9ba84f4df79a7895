#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "whorl/image.h"

namespace whorl::exporting {

/// One way to encode an animation.
struct Compromise {
  std::optional<int> quality;
  int frame_step = 1;  ///< Every so many frames, one is kept.
  Size size;

  bool operator==(const Compromise&) const = default;
};

/// About how many times a file's size has halved at a quality, counted from quality 100.
struct QualityCost {
  double halvings = 0;
  int quality = 100;
};

/// What a search may give up.
struct Leeway {
  Compromise best;
  /// The qualities that look good, from the best, and then those that do not. Both are empty if
  /// the quality is fixed.
  std::span<const QualityCost> good_qualities;
  std::span<const QualityCost> poor_qualities;
  double first_halvings = 0;  ///< Where to start.
  int longest_frame_step = 1;
  bool may_shrink = false;
};

/// Finds the best compromise whose file is no larger than a limit, in few tries.
///
/// The compromises lie along one scale, which counts how often the file should halve: first the
/// quality falls while it looks good, then the picture shrinks while it stays useful, then each
/// falls to its least. Real files roughly follow that scale, so the secant method closes in fast.
/// The frame step is too coarse for it, and is chosen once, from the first try.
class SizeSearch {
 public:
  SizeSearch(const Leeway& leeway, std::int64_t most_bytes);

  /// What to try next, or nothing once the search is over. Each compromise that fits is better
  /// than any that fitted before it.
  [[nodiscard]] const std::optional<Compromise>& next() const { return next_; }
  /// Gives the size of the file that `next` made.
  void record(std::int64_t bytes);

 private:
  struct Point {
    double halvings = 0;
    double quality = 100;
    double shrinking = 0;  ///< The number of times that each side is halved.
  };
  struct Trial {
    double halvings = 0;
    double excess = 0;  ///< How many more halvings it needs to reach the aim.
    Compromise compromise;
  };

  void add_qualities(std::span<const QualityCost> costs);
  void add_shrinking(int shorter_side);
  [[nodiscard]] Compromise compromise_at(double halvings) const;
  [[nodiscard]] double choose_frame_step(double needed);
  void aim_at(double halvings);

  Leeway leeway_;
  std::int64_t most_bytes_;
  std::vector<Point> scale_ = {Point()};
  double last_good_halvings_ = 0;
  int frame_step_ = 1;
  int tries_ = 0;
  double halvings_ = 0;
  std::optional<Compromise> next_;
  std::optional<Trial> too_large_;
  std::optional<Trial> fitting_;
};

}  // namespace whorl::exporting
