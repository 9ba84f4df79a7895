#include "media/resize.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace whorl::media {
namespace {

using Premultiplied = std::array<float, 4>;

template <typename Pixel>
void repeat_pixels(const Image& small, Image& large) {
  const int scale = large.size().width / small.size().width;
  for (int y = 0; y < small.size().height; ++y) {
    Pixel* to = large.row<Pixel>(y * scale);
    for (const Pixel& pixel : std::span(small.row<Pixel>(y), small.size().width)) {
      to = std::fill_n(to, scale, pixel);
    }
    for (int copy = 1; copy < scale; ++copy) {
      std::memcpy(large.row(y * scale + copy), large.row(y * scale), large.row_bytes());
    }
  }
}

/// Calls `add(index, weight)` for each of `from` pixels that lies under the one at `index` of `to`.
template <typename Add>
void for_each_covered(int index, int from, int to, const Add& add) {
  // Positions are in units of 1 / `to` of an old pixel, so that they are whole.
  const int start = index * from;
  const int end = start + from;
  const float unit = 1 / static_cast<float>(from);
  for (int old = start / to; old * to < end; ++old) {
    add(old, static_cast<float>(std::min(end, (old + 1) * to) - std::max(start, old * to)) * unit);
  }
}

template <typename Sample>
void shrink_row(const Image& image, int y, Image& small) {
  const int width = image.size().width;
  std::vector<Premultiplied> columns(width);
  for_each_covered(y, image.size().height, small.size().height, [&](int old, float weight) {
    const Sample* pixel = image.row<Sample>(old);
    for (int x = 0; x < width; ++x, pixel += 4) {
      const float alpha = weight * pixel[3];
      for (int c = 0; c < 3; ++c) columns[x][c] += alpha * pixel[c];
      columns[x][3] += alpha;
    }
  });
  constexpr float rounding = std::is_integral_v<Sample> ? 0.5F : 0;
  Sample* to = small.row<Sample>(y);
  for (int x = 0; x < small.size().width; ++x, to += 4) {
    Premultiplied sum{};
    for_each_covered(x, width, small.size().width, [&](int old, float weight) {
      for (int c = 0; c < 4; ++c) sum[c] += weight * columns[old][c];
    });
    const float straighten = sum[3] > 0 ? 1 / sum[3] : 0;
    for (int c = 0; c < 4; ++c)
      to[c] = static_cast<Sample>(sum[c] * (c < 3 ? straighten : 1) + rounding);
  }
}

}  // namespace

void enlarge(const Image& small, Image& large) {
  if (small.format() == PixelFormat::rgba8) return repeat_pixels<std::uint32_t>(small, large);
  repeat_pixels<std::array<float, 4>>(small, large);
}

Image shrink(const Image& image, Size size) {
  Image small(size, image.format());
  const auto shrink_one =
      image.format() == PixelFormat::rgba8 ? shrink_row<std::uint8_t> : shrink_row<float>;
  // While it waits for the rows, this thread must not start on a long task from elsewhere.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(0, size.height, [&](int y) { shrink_one(image, y, small); }); });
  return small;
}

}  // namespace whorl::media
