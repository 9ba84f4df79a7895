#include "backend/gpu/pace.h"

#include <algorithm>

namespace whorl::gpu {
namespace {

/// A twentieth of the shortest watchdog's patience, which is the 640 ms of Intel's Linux driver.
constexpr double tile_seconds = 0.032;
/// About what a weak GPU does in that time.
constexpr double tile_work = 0x1p33;
/// A tile that could do more than that stays this small, since the cheap tile before it may have
/// been sky. It still fills most GPUs.
constexpr int most_uncertain_squares = 20;
constexpr int growth = 4;

int squares_along(int pixels) { return (pixels + square_side - 1) / square_side; }

}  // namespace

Pace::Pace(double most_work)
    : squares_(static_cast<int>(
          std::clamp(tile_work / most_work / square_side / square_side, 1.0, 1e6))),
      most_squares_(std::max(squares_, most_uncertain_squares)) {}

void Pace::record(int squares, double seconds) {
  const double fitting = squares * tile_seconds / seconds;
  // A small tile's time is mostly overhead, so a quick one never slows the pace.
  const int least = seconds > tile_seconds ? 1 : squares_;
  const int most = seconds > tile_seconds ? squares_ : std::min(squares_ * growth, most_squares_);
  squares_ = static_cast<int>(std::clamp<double>(fitting, least, most));
}

std::optional<Region> Tiling::next(int squares) {
  if (next_.y == area_.height) return std::nullopt;
  const int whole_rows = next_.x == 0 ? squares / squares_along(area_.width) : 0;
  const Region tile = {next_,
                       {std::min(squares * square_side, area_.width - next_.x),
                        std::min(std::max(whole_rows, 1) * square_side, area_.height - next_.y)}};
  next_.x += tile.size.width;
  if (next_.x == area_.width) next_ = {0, next_.y + tile.size.height};
  return tile;
}

int squares_in(Size size) { return squares_along(size.width) * squares_along(size.height); }

}  // namespace whorl::gpu
