#include "render/bleeding.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

namespace whorl::render {
namespace {

// Both are those of Godot's importer.
constexpr int bleeding_reach = 4;
constexpr int least_solid_alpha = 20;

/// Nearest first, and in reading order among equals.
std::vector<Point> bleeding_steps() {
  std::vector<Point> steps;
  for (int y = -bleeding_reach; y <= bleeding_reach; ++y) {
    for (int x = -bleeding_reach; x <= bleeding_reach; ++x) steps.push_back({x, y});
  }
  std::ranges::sort(steps, {}, [](Point step) {
    return std::tuple(step.x * step.x + step.y * step.y, step.y, step.x);
  });
  return steps;
}

}  // namespace

media::Image with_colors_bled(const ImageView& picture) {
  const Size size = picture.size;
  const auto pixel_at = [&](int x, int y) {
    return static_cast<const std::uint8_t*>(picture.pixels) + y * picture.stride +
           std::ptrdiff_t{4} * x;
  };
  const std::vector<Point> steps = bleeding_steps();
  media::Image result(size, PixelFormat::rgba8);
  for (int y = 0; y < size.height; ++y) {
    std::copy_n(pixel_at(0, y), 4 * size.width, &result.row(y)[0]);
    for (int x = 0; x < size.width; ++x) {
      const auto nearest = std::ranges::find_if(steps, [&](Point step) {
        const Point at = {x + step.x, y + step.y};
        return at.x >= 0 && at.y >= 0 && at.x < size.width && at.y < size.height &&
               pixel_at(at.x, at.y)[3] >= least_solid_alpha;
      });
      if (nearest == steps.end()) continue;
      std::copy_n(pixel_at(x + nearest->x, y + nearest->y), 3, &result.row(y)[4 * x]);
    }
  }
  return result;
}

}  // namespace whorl::render
