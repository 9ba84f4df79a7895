#include "export/compare.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "media/stills.h"
#include "os/atomic_file.h"

namespace whorl::exporting {
namespace {

/// In 255ths.
using Pixel = std::array<float, 4>;

Pixel pixel_at(const media::Image& image, std::size_t index) {
  Pixel pixel{};
  for (int c = 0; c < 4; ++c) {
    pixel[c] = image.format() == PixelFormat::rgba8
                   ? static_cast<float>(image.row(0)[4 * index + c])
                   : 255 * image.row<float>(0)[4 * index + c];
  }
  return pixel;
}

float difference(const Pixel& first, const Pixel& second) {
  const bool hidden = first[3] == 0 || second[3] == 0;
  float largest = 0;
  for (int c = hidden ? 3 : 0; c < 4; ++c) {
    const float apart =
        std::isnan(first[c]) != std::isnan(second[c]) ? INFINITY : std::abs(first[c] - second[c]);
    largest = std::max(largest, apart);
  }
  return largest;
}

std::uint32_t faded(const Pixel& pixel) {
  const float grey = std::fmin(std::fmax((pixel[0] + pixel[1] + pixel[2]) / 3, 0.0F), 255.0F);
  const float alpha = std::fmin(std::fmax(pixel[3], 0.0F), 255.0F) / 255;
  return 0xff000000 | 0x010101 * static_cast<std::uint32_t>(255 - (255 - grey) * alpha / 4);
}

bool is_past(float apart, double tolerance) {
  // Under a tenth of a 16-bit step, and over the rounding of floats.
  constexpr float slack = 1e-4F;
  return apart > tolerance + slack;
}

}  // namespace

Comparison compare_images(const media::Image& one, const media::Image& other, double tolerance) {
  Comparison result{.first_size = one.size(), .second_size = other.size()};
  if (one.size() != other.size() || std::ranges::equal(one.bytes(), other.bytes())) return result;
  for (std::size_t i = 0; i < one.pixel_count(); ++i) {
    const float apart = difference(pixel_at(one, i), pixel_at(other, i));
    result.largest_difference = std::max<double>(result.largest_difference, apart);
    result.different_pixels += is_past(apart, tolerance) ? 1 : 0;
  }
  return result;
}

void write_difference(const media::Image& one, const media::Image& other, double tolerance,
                      const std::filesystem::path& path) {
  constexpr std::uint32_t red = 0xff0000ff;
  media::Image marks(one.size());
  for (std::size_t i = 0; i < one.pixel_count(); ++i) {
    const Pixel pixel = pixel_at(one, i);
    const bool differs = is_past(difference(pixel, pixel_at(other, i)), tolerance);
    marks.row<std::uint32_t>(0)[i] = differs ? red : faded(pixel);
  }
  os::AtomicFile file(path);
  file.write(media::view_of(media::encode_png(marks, false, {})));
  file.commit();
}

}  // namespace whorl::exporting
