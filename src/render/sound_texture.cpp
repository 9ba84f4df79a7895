#include "render/sound_texture.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "render/spectrum.h"

namespace whorl::render {
namespace {

// The defaults of Web Audio's AnalyserNode, read 60 times a second.
constexpr std::size_t window = Spectrum::window;
constexpr std::size_t hop = 735;
constexpr double smoothing = 0.8;
constexpr double quietest = -100;
constexpr double loudest = -30;
/// Older readings would weigh under a thousandth in all.
constexpr std::size_t readings = 32;

constexpr int widest = 8192;
constexpr int most_channels = 8;
/// Summed amplitudes wrap here, as they do in Bonzomatic, so that floats keep their precision.
constexpr double greatest_sum = 1024;

bool has_row_for_each_channel(const SoundLayout& layout) {
  return layout.kind == SoundLayout::Kind::wave || layout.kind == SoundLayout::Kind::spectrum;
}

/// From 0 to 1, for each of window / 2 frequencies.
std::vector<double> spectrum(std::span<const float> samples) {
  const Spectrum analyser;
  std::vector<double> levels(window / 2);
  for (std::size_t reading = 0; reading < readings; ++reading) {
    const std::vector<double> latest = analyser.magnitudes(samples.subspan(reading * hop));
    for (std::size_t k = 0; k < levels.size(); ++k)
      levels[k] = std::lerp(latest[k], levels[k], smoothing);
  }
  for (double& level : levels) level = (20 * std::log10(level) - quietest) / (loudest - quietest);
  return levels;
}

/// In this order, std::max also turns NaN into 0.
std::uint8_t to_byte(double level) {
  return static_cast<std::uint8_t>(std::min(std::max(0.0, level), 255.0));
}

}  // namespace

std::size_t sound_history() { return window + (readings - 1) * hop; }

backend::TextureShape sound_texture_shape(const SoundLayout& layout,
                                          const std::optional<media::Clip>& clip) {
  const int width = std::clamp(layout.width, 1, widest);
  if (layout.kind == SoundLayout::Kind::amplitudes) {
    return {.size = {std::min<int>(width, window / 2), 1}, .format = TexelFormat::rgba32f};
  }
  const bool by_channel = has_row_for_each_channel(layout) && clip && clip->sound() != nullptr;
  return {.size = {width, by_channel ? std::min(clip->sound()->channels, most_channels) : 2}};
}

media::Image sound_texture(const SoundLayout& layout, std::span<const float> samples) {
  const bool both = layout.kind == SoundLayout::Kind::spectrum_and_wave;
  media::Image image({std::clamp(layout.width, 1, widest), both ? 2 : 1});
  const auto width = static_cast<std::size_t>(image.size().width);
  const auto put = [&](int row, std::size_t x, std::uint8_t level) {
    std::uint8_t* texel = image.row(row) + 4 * x;
    texel[0] = level;
    texel[1] = texel[2] = both ? 0 : level;
    texel[3] = 255;
  };
  if (layout.kind != SoundLayout::Kind::wave) {
    const std::vector<double> levels = spectrum(samples);
    // Beside the wave, only the lowest frequencies fit. Otherwise all are spread over the width,
    // and each texel has the loudest of its own.
    const std::size_t bins = both ? width : levels.size();
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t first = x * bins / width;
      const std::size_t count = std::max<std::size_t>((x + 1) * bins / width - first, 1);
      put(0, x, to_byte(255 * std::ranges::max(std::span(levels).subspan(first, count))));
    }
  }
  if (layout.kind == SoundLayout::Kind::wave && width == 1) {
    const std::span<const float> latest = samples.last(hop);
    const double power = std::inner_product(latest.begin(), latest.end(), latest.begin(), 0.0);
    put(0, 0, to_byte(255 * std::sqrt(power / hop)));
  } else if (layout.kind != SoundLayout::Kind::spectrum) {
    const std::span<const float> latest = samples.last(width);
    for (std::size_t x = 0; x < width; ++x) {
      put(both ? 1 : 0, x, to_byte(128 * (1 + static_cast<double>(latest[x]))));
    }
  }
  return image;
}

SoundAnalyser::SoundAnalyser(const SoundLayout& layout, const std::optional<media::Clip>& clip,
                             const std::atomic<bool>* cancel)
    : layout_(layout), shape_(sound_texture_shape(layout, clip)) {
  if (!clip) return;
  if (!has_row_for_each_channel(layout)) readers_.emplace_back(*clip, cancel);
  for (int row = 0; has_row_for_each_channel(layout) && row < shape_.size.height; ++row) {
    readers_.emplace_back(*clip, cancel, row);
  }
}

std::vector<float> SoundAnalyser::samples_before(std::int64_t sample, std::size_t count,
                                                 std::size_t reader) {
  std::vector<float> samples(count);
  if (reader < readers_.size()) readers_[reader].read(sample - std::ssize(samples), samples);
  return samples;
}

media::Image SoundAnalyser::texture_at(std::int64_t sample) {
  if (layout_.kind == SoundLayout::Kind::amplitudes) return amplitudes_at(sample);
  if (!has_row_for_each_channel(layout_)) {
    return sound_texture(layout_, samples_before(sample, sound_history(), 0));
  }
  media::Image image(shape_.size);
  for (int row = 0; row < shape_.size.height; ++row) {
    const media::Image one = sound_texture(layout_, samples_before(sample, sound_history(), row));
    std::copy_n(one.row(0), one.row_bytes(), image.row(row));
  }
  return image;
}

media::Image SoundAnalyser::amplitudes_at(std::int64_t sample) {
  const auto width = static_cast<std::size_t>(shape_.size.width);
  const std::int64_t last = readers_.empty() ? 0 : sample / std::int64_t{hop};
  // Sums carry on from the frame before. The rest start afresh, so no frame depends on another.
  if (!layout_.integrated || last < reading_ || sums_.empty()) {
    const std::int64_t needed = layout_.smoothing > 0 ? std::int64_t{readings} : 1;
    reading_ = layout_.integrated ? 0 : std::max<std::int64_t>(last - needed, 0);
    smoothed_.assign(width, 0);
    sums_.assign(width, 0);
  }
  const Spectrum analyser;
  while (reading_ < last) {
    const std::vector<float> samples = samples_before(++reading_ * std::int64_t{hop}, window, 0);
    const std::vector<double> latest = analyser.magnitudes(samples, false);
    for (std::size_t k = 0; k < width; ++k) {
      smoothed_[k] = std::lerp(4 * latest[k], smoothed_[k], layout_.smoothing);
      sums_[k] = std::fmod(sums_[k] + smoothed_[k], greatest_sum);
    }
  }
  media::Image image(shape_.size, shape_.format);
  for (std::size_t k = 0; k < width; ++k) {
    image.row<float>(0)[4 * k] = static_cast<float>(layout_.integrated ? sums_[k] : smoothed_[k]);
    image.row<float>(0)[4 * k + 3] = 1;
  }
  return image;
}

}  // namespace whorl::render
