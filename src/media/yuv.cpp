#include "media/yuv.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "media/vectorised.h"

namespace whorl::media {
namespace {

constexpr LumaWeights bt709{0.2126F, 0.0722F};

// Nearly all video is 8-bit 4:2:0, which has code of its own, in integers.

// Factors are fixed-point numbers with this many bits of fraction.
constexpr int fraction = 16;
constexpr int half = 1 << (fraction - 1);

constexpr int fixed(double value) {
  return static_cast<int>(value * (1 << fraction) + (value < 0 ? -0.5 : 0.5));
}

constexpr double luma_span = 219.0 / 255;
constexpr double chroma_span = 224.0 / 255;

inline int red(std::uint32_t pixel) { return static_cast<int>(pixel & 255); }
inline int green(std::uint32_t pixel) { return static_cast<int>(pixel >> 8 & 255); }
inline int blue(std::uint32_t pixel) { return static_cast<int>(pixel >> 16 & 255); }

WHORL_VECTORISED void luma_row(const std::uint32_t* __restrict pixels, int width,
                               std::uint8_t* __restrict luma) {
  constexpr int of_red = fixed(luma_span * bt709.red);
  constexpr int of_green = fixed(luma_span * (1 - bt709.red - bt709.blue));
  constexpr int of_blue = fixed(luma_span * bt709.blue);
  for (int x = 0; x < width; ++x) {
    const int sum =
        of_red * red(pixels[x]) + of_green * green(pixels[x]) + of_blue * blue(pixels[x]);
    luma[x] = 16 + ((sum + half) >> fraction);
  }
}

WHORL_VECTORISED void chroma_row(const std::uint32_t* __restrict upper,
                                 const std::uint32_t* __restrict lower, int count,
                                 std::uint8_t* __restrict blues, std::uint8_t* __restrict reds) {
  // Written over differences from green, so that grey is exactly neutral. Each sums four pixels.
  constexpr int own = fixed(chroma_span / 8);
  constexpr int red_in_blue = fixed(chroma_span / 8 * bt709.red / (1 - bt709.blue));
  constexpr int blue_in_red = fixed(chroma_span / 8 * bt709.blue / (1 - bt709.red));
  for (int x = 0; x < count; ++x) {
    const auto sum = [&](auto channel) {
      return channel(upper[2 * x]) + channel(upper[2 * x + 1]) + channel(lower[2 * x]) +
             channel(lower[2 * x + 1]);
    };
    const int more_red = sum(red) - sum(green);
    const int more_blue = sum(blue) - sum(green);
    blues[x] = 128 + ((own * more_blue - red_in_blue * more_red + half) >> fraction);
    reds[x] = 128 + ((own * more_red - blue_in_red * more_blue + half) >> fraction);
  }
}

struct ToRgb {
  int black;
  int luma;
  int red_from_red;
  int green_from_red;
  int green_from_blue;
  int blue_from_blue;
};

WHORL_VECTORISED void rgba_row(const std::uint8_t* __restrict luma,
                               const std::uint8_t* __restrict blues,
                               const std::uint8_t* __restrict reds, int count, ToRgb to,
                               std::uint32_t* __restrict pixels) {
  const auto byte = [](int value) -> std::uint32_t {
    return std::clamp(value >> fraction, 0, 255);
  };
  for (int x = 0; x < count; ++x) {
    const int more_blue = blues[x] - 128;
    const int more_red = reds[x] - 128;
    const auto pixel = [&](int level) {
      const int grey = (level - to.black) * to.luma + half;
      return byte(grey + to.red_from_red * more_red) |
             byte(grey - to.green_from_red * more_red - to.green_from_blue * more_blue) << 8 |
             byte(grey + to.blue_from_blue * more_blue) << 16 | 0xff000000;
    };
    pixels[2 * x] = pixel(luma[2 * x]);
    pixels[2 * x + 1] = pixel(luma[2 * x + 1]);
  }
}

void rgba_to_yuv420(const Image& image, std::uint8_t* planes) {
  const auto [width, height] = image.size();
  const std::size_t plane = image.pixel_count();
  for (int y = 0; y < height; ++y) {
    luma_row(image.row<std::uint32_t>(y), width, planes + static_cast<std::size_t>(y) * width);
    if (y % 2 == 0) continue;
    std::uint8_t* blues = planes + plane + static_cast<std::size_t>(y / 2) * (width / 2);
    chroma_row(image.row<std::uint32_t>(y - 1), image.row<std::uint32_t>(y), width / 2, blues,
               blues + plane / 4);
  }
}

void yuv420_to_rgba(const std::uint8_t* planes, LumaWeights weights, bool full_range,
                    Image& image) {
  const double chroma_scale = full_range ? 2 : 2 / chroma_span;
  const double red_scale = chroma_scale * (1 - weights.red);
  const double blue_scale = chroma_scale * (1 - weights.blue);
  const double green_weight = 1 - weights.red - weights.blue;
  const ToRgb to{.black = full_range ? 0 : 16,
                 .luma = fixed(full_range ? 1 : 1 / luma_span),
                 .red_from_red = fixed(red_scale),
                 .green_from_red = fixed(red_scale * weights.red / green_weight),
                 .green_from_blue = fixed(blue_scale * weights.blue / green_weight),
                 .blue_from_blue = fixed(blue_scale)};
  const auto [width, height] = image.size();
  const std::size_t plane = image.pixel_count();
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* blues = planes + plane + static_cast<std::size_t>(y / 2) * (width / 2);
    rgba_row(planes + static_cast<std::size_t>(y) * width, blues, blues + plane / 4, width / 2, to,
             image.row<std::uint32_t>(y));
  }
}

bool is_usual(const Planes& planes, const Image& image) {
  return planes.detail == ColorDetail{} && image.format() == PixelFormat::rgba8 &&
         !planes.has_alpha && planes.size.width % 2 == 0 && planes.size.height % 2 == 0;
}

// Every other layout goes through rows of floats.

/// Which samples stand for black, white and no colour.
struct Levels {
  float black;
  float luma_range;
  float neutral;
  float chroma_range;
  float opaque;
};

/// Limited range has the 8-bit levels, shifted up: 10-bit white is 940.
Levels levels_of(int depth, bool full_range) {
  const auto step = static_cast<float>(1 << (depth - 8));
  const float most = 256 * step - 1;
  return full_range ? Levels{0, most, 128 * step, most, most}
                    : Levels{16 * step, 219 * step, 128 * step, 224 * step, most};
}

/// Where each plane's row for one row of the picture starts.
template <typename Sample>
std::array<Sample*, 4> plane_rows(Sample* samples, const Planes& planes, int y) {
  const auto [width, height] = planes.size;
  const Size chroma = planes.chroma_size();
  const std::ptrdiff_t luma_plane = std::ptrdiff_t{width} * height;
  const std::ptrdiff_t chroma_plane = std::ptrdiff_t{chroma.width} * chroma.height;
  Sample* luma = samples + std::ptrdiff_t{y} * width;
  Sample* blues = samples + luma_plane +
                  std::ptrdiff_t{planes.detail.chroma == Chroma::yuv420 ? y / 2 : y} * chroma.width;
  return {luma, blues, blues + chroma_plane,
          planes.has_alpha ? luma + luma_plane + 2 * chroma_plane : nullptr};
}

/// In this order, std::max also turns NaN into 0.
inline float unit(float value) { return std::min(std::max(0.0F, value), 1.0F); }
inline float unit(std::uint8_t value) { return static_cast<float>(value) * (1.0F / 255); }

inline void store(float value, float& channel) { channel = unit(value); }
inline void store(float value, std::uint8_t& channel) {
  channel = static_cast<std::uint8_t>(static_cast<int>(unit(value) * 510 + 1) / 2);
}

/// The value is not negative.
inline int nearest(float value) { return static_cast<int>(2 * value + 1) / 2; }

template <typename Channel, typename Sample>
void write_planes(const Image& image, const Planes& planes, Sample* samples) {
  const auto [width, height] = planes.size;
  const Levels levels = levels_of(planes.detail.depth, false);
  const int across = planes.detail.chroma == Chroma::yuv444 ? 1 : 2;
  const int down = planes.detail.chroma == Chroma::yuv420 ? 2 : 1;
  // Each column's differences from luma, summed over the rows that share their chroma.
  std::vector<float> blues(width + 1);
  std::vector<float> reds(width + 1);
  for (int y = 0; y < height; ++y) {
    const Channel* __restrict pixels = image.row<Channel>(y);
    const auto rows = plane_rows(samples, planes, y);
    Sample* __restrict luma = rows[0];
    float* __restrict more_blue = blues.data();
    float* __restrict more_red = reds.data();
    const float kept = y % down == 0 ? 0 : 1;
    for (int x = 0; x < width; ++x) {
      const float r = unit(pixels[4 * x]);
      const float g = unit(pixels[4 * x + 1]);
      const float b = unit(pixels[4 * x + 2]);
      const float level = g + bt709.red * (r - g) + bt709.blue * (b - g);
      luma[x] = nearest(levels.black + levels.luma_range * level);
      more_blue[x] = kept * more_blue[x] + b - level;
      more_red[x] = kept * more_red[x] + r - level;
    }
    for (int x = 0; planes.has_alpha && x < width; ++x) {
      rows[3][x] = nearest(levels.opaque * unit(pixels[4 * x + 3]));
    }
    if (y % down != down - 1 && y != height - 1) continue;
    const auto write_chroma = [&](float* sums, float weight, Sample* row) {
      // Two columns are always added, and a difference runs over twice 1 - weight.
      const float scale = levels.chroma_range / (4 * (1 - weight) * (1 + kept));
      sums[planes.size.width] = sums[planes.size.width - 1];
      for (int x = 0, count = planes.chroma_size().width; x < count; ++x) {
        row[x] =
            nearest(levels.neutral + scale * (sums[across * x] + sums[across * x + across - 1]));
      }
    };
    write_chroma(more_blue, bt709.blue, rows[1]);
    write_chroma(more_red, bt709.red, rows[2]);
  }
}

template <typename Channel, typename Sample>
void read_planes(const Sample* samples, const Planes& planes, LumaWeights weights, Levels levels,
                 Image& image) {
  const auto [width, height] = planes.size;
  const int shift = planes.detail.chroma == Chroma::yuv444 ? 0 : 1;
  const float luma_scale = 1 / levels.luma_range;
  const float blue_scale = 2 * (1 - weights.blue) / levels.chroma_range;
  const float red_scale = 2 * (1 - weights.red) / levels.chroma_range;
  const float green_scale = 1 / (1 - weights.red - weights.blue);
  std::vector<float> blues(width);
  std::vector<float> reds(width);
  std::vector<float> alphas(width, 1);
  for (int y = 0; y < height; ++y) {
    const auto rows = plane_rows(samples, planes, y);
    for (int x = 0; x < width; ++x) {
      blues[x] = blue_scale * (rows[1][x >> shift] - levels.neutral);
      reds[x] = red_scale * (rows[2][x >> shift] - levels.neutral);
    }
    for (int x = 0; planes.has_alpha && x < width; ++x) alphas[x] = rows[3][x] / levels.opaque;
    Channel* __restrict pixels = image.row<Channel>(y);
    for (int x = 0; x < width; ++x) {
      const float level = luma_scale * (rows[0][x] - levels.black);
      store(level + reds[x], pixels[4 * x]);
      store(level - green_scale * (weights.red * reds[x] + weights.blue * blues[x]),
            pixels[4 * x + 1]);
      store(level + blues[x], pixels[4 * x + 2]);
      store(alphas[x], pixels[4 * x + 3]);
    }
  }
}

}  // namespace

Size Planes::chroma_size() const {
  return {detail.chroma == Chroma::yuv444 ? size.width : (size.width + 1) / 2,
          detail.chroma == Chroma::yuv420 ? (size.height + 1) / 2 : size.height};
}

std::size_t Planes::byte_count() const {
  const auto area = [](Size plane) { return static_cast<std::size_t>(plane.width) * plane.height; };
  return ((has_alpha ? 2 : 1) * area(size) + 2 * area(chroma_size())) * (detail.depth > 8 ? 2 : 1);
}

std::string Planes::name() const {
  return fmt::format("yuv{}{}p{}", has_alpha ? "a" : "",
                     std::array{420, 422, 444}[static_cast<int>(detail.chroma)],
                     detail.depth > 8 ? fmt::format("{}le", detail.depth) : "");
}

LumaWeights luma_weights(std::string_view matrix) {
  if (matrix == "bt709") return bt709;
  if (matrix.starts_with("bt2020")) return {0.2627F, 0.0593F};
  if (matrix == "smpte240m") return {0.212F, 0.087F};
  if (matrix == "fcc") return {0.30F, 0.11F};
  return {0.299F, 0.114F};  // BT.601.
}

void rgba_to_planes(const Image& image, const Planes& planes, std::uint8_t* bytes) {
  if (is_usual(planes, image)) return rgba_to_yuv420(image, bytes);
  const auto write = [&](auto* samples) {
    image.format() == PixelFormat::rgba8 ? write_planes<std::uint8_t>(image, planes, samples)
                                         : write_planes<float>(image, planes, samples);
  };
  planes.detail.depth > 8 ? write(reinterpret_cast<std::uint16_t*>(bytes)) : write(bytes);
}

void planes_to_rgba(const std::uint8_t* bytes, const Planes& planes, LumaWeights weights,
                    bool full_range, Image& image) {
  if (is_usual(planes, image)) return yuv420_to_rgba(bytes, weights, full_range, image);
  const Levels levels = levels_of(planes.detail.depth, full_range);
  const auto read = [&](const auto* samples) {
    image.format() == PixelFormat::rgba8
        ? read_planes<std::uint8_t>(samples, planes, weights, levels, image)
        : read_planes<float>(samples, planes, weights, levels, image);
  };
  planes.detail.depth > 8 ? read(reinterpret_cast<const std::uint16_t*>(bytes)) : read(bytes);
}

}  // namespace whorl::media
