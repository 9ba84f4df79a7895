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
constexpr int most_uncertain_cells = 20;
constexpr int growth = 4;

int cells_along(int pixels) { return (pixels + cell_side - 1) / cell_side; }

}  // namespace

Pace::Pace(double most_work)
    : cells_(static_cast<int>(std::clamp(tile_work / most_work / cell_side / cell_side, 1.0, 1e6))),
      most_cells_(std::max(cells_, most_uncertain_cells)) {}

void Pace::record(int cells, double seconds) {
  const double fitting = cells * tile_seconds / seconds;
  // A small tile's time is mostly overhead, so a quick one never slows the pace.
  const int least = seconds > tile_seconds ? 1 : cells_;
  const int most = seconds > tile_seconds ? cells_ : std::min(cells_ * growth, most_cells_);
  cells_ = static_cast<int>(std::clamp<double>(fitting, least, most));
}

std::optional<Region> Tiling::next(int cells) {
  if (next_.y == area_.height) return std::nullopt;
  const int whole_rows = next_.x == 0 ? cells / cells_along(area_.width) : 0;
  const Region tile = {next_,
                       {std::min(cells * cell_side, area_.width - next_.x),
                        std::min(std::max(whole_rows, 1) * cell_side, area_.height - next_.y)}};
  next_.x += tile.size.width;
  if (next_.x == area_.width) next_ = {0, next_.y + tile.size.height};
  return tile;
}

int cells_in(Size size) { return cells_along(size.width) * cells_along(size.height); }

}  // namespace whorl::gpu
