#include "media/pixels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "media/vectorised.h"

namespace whorl::media {
namespace {

/// NaN becomes 0.
inline float saturate(float value) { return value > 0 ? (value < 1 ? value : 1) : 0; }

inline std::uint32_t round_to(float scale, float value, float offset = 0.5F) {
  return static_cast<std::int32_t>(saturate(value) * scale + offset);
}

WHORL_VECTORISED Alpha row_alpha(const std::uint32_t* pixels, int count) {
  std::uint32_t lowest = 255;
  std::uint32_t partial = 0;
  for (int i = 0; i < count; ++i) {
    const std::uint32_t alpha = pixels[i] >> 24;
    lowest &= alpha;
    partial |= (alpha + 1) & 254;
  }
  if (partial != 0) return Alpha::partial;
  return lowest == 255 ? Alpha::opaque : Alpha::on_or_off;
}

WHORL_VECTORISED int row_differences(const std::uint32_t* one, const std::uint32_t* other,
                                     int count, int tolerance) {
  int found = 0;
  for (int i = 0; i < count; ++i) {
    const int alpha = static_cast<int>(one[i] >> 24);
    for (int shift = 0; shift < 24; shift += 8) {
      const int difference =
          static_cast<int>(one[i] >> shift & 255) - static_cast<int>(other[i] >> shift & 255);
      found += std::abs(difference) * alpha > tolerance * 255 ? 1 : 0;
    }
  }
  return found;
}

WHORL_VECTORISED void put_over_opaque(std::uint32_t* pixels, std::size_t count, Color background) {
  const std::array<std::uint32_t, 3> behind = {round_to(255, background.red),
                                               round_to(255, background.green),
                                               round_to(255, background.blue)};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t alpha = pixels[i] >> 24;
    std::uint32_t result = 0xff000000;
    for (int c = 0; c < 3; ++c) {
      const std::uint32_t mixed =
          (pixels[i] >> (8 * c) & 255) * alpha + behind[c] * (255 - alpha) + 128;
      result |= (mixed + (mixed >> 8)) >> 8 << (8 * c);  // Divides by 255, rounding.
    }
    pixels[i] = result;
  }
}

void put_pixel_over(float* pixel, Color background) {
  const std::array behind = {background.red, background.green, background.blue};
  const float front = saturate(pixel[3]);
  const float back = background.alpha * (1 - front);
  pixel[3] = background.alpha == 1 ? 1 : front + back;
  for (int c = 0; c < 3; ++c) {
    pixel[c] = front > 0 ? (pixel[c] * front + behind[c] * back) / pixel[3] : behind[c];
  }
}

WHORL_VECTORISED void accumulate_clamped(const float* __restrict sample, std::size_t count,
                                         float weight, float* __restrict sum) {
  for (std::size_t i = 0; i < 4 * count; i += 4) {
    const float alpha = saturate(sample[i + 3]) * weight;
    for (int c = 0; c < 3; ++c) sum[i + c] += saturate(sample[i + c]) * alpha;
    sum[i + 3] += alpha;
  }
}

/// `offsets` holds those of 8 pixels.
WHORL_VECTORISED void quantise_row(const float* __restrict floats, int count,
                                   const std::array<float, 32>& offsets,
                                   std::uint8_t* __restrict bytes) {
  int i = 0;
  for (; i + 32 <= count; i += 32) {
    for (int j = 0; j < 32; ++j) bytes[i + j] = round_to(255, floats[i + j], offsets[j]);
  }
  for (; i < count; ++i) bytes[i] = round_to(255, floats[i], offsets[i % 32]);
}

}  // namespace

Alpha alpha_of(const Image& image) {
  const auto [width, height] = image.size();
  Alpha most = Alpha::opaque;
  for (int y = 0; y < height && most != Alpha::partial; ++y) {
    most = std::max(most, row_alpha(image.row<std::uint32_t>(y), width));
  }
  return most;
}

void harden_alpha(Image& image) {
  if (image.format() == PixelFormat::rgba8) {
    for (std::uint32_t& pixel : std::span(image.row<std::uint32_t>(0), image.pixel_count())) {
      pixel = pixel >> 31 != 0 ? pixel | 0xff000000 : 0;
    }
    return;
  }
  using Pixel = std::array<float, 4>;
  for (Pixel& pixel : std::span(image.row<Pixel>(0), image.pixel_count())) {
    pixel = pixel[3] >= 0.5F ? Pixel{pixel[0], pixel[1], pixel[2], 1} : Pixel{};
  }
}

void put_over(Image& image, Color background) {
  const std::size_t count = image.pixel_count();
  if (image.format() == PixelFormat::rgba32f) {
    for (std::size_t i = 0; i < count; ++i) put_pixel_over(image.row<float>(0) + 4 * i, background);
  } else if (background.alpha == 1) {
    // Most rows of most pictures are opaque already, and looking costs less than blending.
    for (int y = 0, width = image.size().width; y < image.size().height; ++y) {
      auto* row = image.row<std::uint32_t>(y);
      if (row_alpha(row, width) != Alpha::opaque) put_over_opaque(row, width, background);
    }
  } else {
    for (std::uint8_t* bytes = image.row(0); bytes < image.row(0) + 4 * count; bytes += 4) {
      std::array<float, 4> pixel{};
      for (int c = 0; c < 4; ++c) pixel[c] = static_cast<float>(bytes[c]) / 255;
      put_pixel_over(pixel.data(), background);
      for (int c = 0; c < 4; ++c) bytes[c] = round_to(255, pixel[c]);
    }
  }
}

Region changed_area(const Image& before, const Image& after) {
  const auto [width, height] = after.size();
  const auto same = [&](int y, int from, int to) {
    const std::size_t pixel = after.pixel_bytes();
    return std::memcmp(before.row(y) + from * pixel, after.row(y) + from * pixel,
                       (to - from) * pixel) == 0;
  };
  int top = 0;
  int bottom = height;
  while (top < height && same(top, 0, width)) ++top;
  if (top == height) return {.size = {1, 1}};
  while (same(bottom - 1, 0, width)) --bottom;
  int left = width;
  int right = 0;
  for (int y = top; y < bottom; ++y) {
    while (!same(y, 0, left)) --left;
    while (!same(y, right, width)) ++right;
  }
  return {{left, top}, {right - left, bottom - top}};
}

std::size_t count_differences(const Image& whole, Point origin, const Image& part, int tolerance) {
  std::size_t count = 0;
  for (int y = 0; y < part.size().height; ++y) {
    count += row_differences(whole.row<std::uint32_t>(origin.y + y) + origin.x,
                             part.row<std::uint32_t>(y), part.size().width, tolerance);
  }
  return count;
}

void copy_pixels(const Image& from, Region area, Image& to, Point place) {
  const std::size_t pixel = from.pixel_bytes();
  for (int y = 0; y < area.size.height; ++y) {
    std::memcpy(to.row(place.y + y) + place.x * pixel,
                from.row(area.origin.y + y) + area.origin.x * pixel, area.size.width * pixel);
  }
}

void accumulate(const Image& sample, float weight, bool clamp, Image& sum) {
  const auto* from = sample.row<float>(0);
  auto* to = sum.row<float>(0);
  if (clamp) return accumulate_clamped(from, sample.pixel_count(), weight, to);
  for (std::size_t i = 0; i < 4 * sample.pixel_count(); i += 4) {
    const float alpha = saturate(from[i + 3]) * weight;
    if (alpha == 0) continue;
    for (int c = 0; c < 3; ++c) to[i + c] += std::isnan(from[i + c]) ? 0 : from[i + c] * alpha;
    to[i + 3] += alpha;
  }
}

void unpremultiply(Image& sum) {
  auto* pixels = sum.row<float>(0);
  for (std::size_t i = 0; i < 4 * sum.pixel_count(); i += 4) {
    const float alpha = pixels[i + 3];
    for (int c = 0; c < 3; ++c) pixels[i + c] /= alpha > 0 ? alpha : 1;
    // Weights add up to 1 only nearly.
    pixels[i + 3] = alpha > 0.9995F ? 1 : alpha;
  }
}

void quantise(const Image& floats, bool dither, Point origin, Image& bytes) {
  std::array<float, 32> offsets{};
  offsets.fill(0.5F);
  for (int y = 0; y < floats.size().height; ++y) {
    for (int x = 0; dither && x < 8; ++x) {
      const int threshold = dither_threshold(origin.x + x, origin.y + y);
      std::fill_n(&offsets[4 * x], 3, (static_cast<float>(threshold) + 0.5F) / 64);
    }
    quantise_row(floats.row<float>(y), 4 * floats.size().width, offsets, bytes.row(y));
  }
}

Image to_rgba8(const Image& image) {
  Image bytes(image.size());
  if (image.format() == PixelFormat::rgba8) {
    copy_pixels(image, {.size = image.size()}, bytes, {});
  } else {
    quantise(image, false, {}, bytes);
  }
  return bytes;
}

void to_big_endian_words(const float* floats, std::size_t count, std::uint8_t* words) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t word = round_to(65535, floats[i]);
    words[2 * i] = word >> 8;
    words[2 * i + 1] = word;
  }
}

}  // namespace whorl::media
