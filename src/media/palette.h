#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "media/color_sample.h"

namespace whorl::media {

/// Where two of a palette's colours are mixed, in an ordered pattern, to stand for another.
enum class Dither : std::uint8_t {
  none,
  against_bands,  ///< Only where the two are close enough for the pattern not to stand out.
  everywhere,     ///< As in pixel art, where the pattern is part of the look.
};

/// Colours that stand for others. Any number of threads may use one.
class Palette {
 public:
  /// Takes from 1 to `most_palette_colors`.
  Palette(std::vector<Rgb> colors, Dither dither);

  /// Exact if the sample has no more than `count` colours. Otherwise the sample is cut, again and
  /// again, where that removes the most error, and k-means then refines the parts.
  static Palette best_for(ColorSample sample, int count, Dither dither);

  /// The root mean square of the distances in 8-bit RGB from the sample that it was made for.
  [[nodiscard]] double typical_error() const { return typical_error_; }

  [[nodiscard]] std::span<const Rgb> colors() const { return colors_; }

  /// The mean squared distance from a sample's colours to their nearest.
  [[nodiscard]] double error(const ColorSample& sample) const;

  /// The index for each of a row's pixels, the first of which is at `start`; alpha is ignored. An
  /// index depends only on the pixel's colour and place, so still areas never flicker, and a colour
  /// in the palette is never dithered.
  void map_row(std::span<const std::uint32_t> pixels, Point start, std::uint8_t* indices) const;

  /// Gives each pixel its colour from the palette, as `map_row` would, and keeps its alpha. The
  /// picture's top left is at `origin` in the frame.
  void recolor(Image& image, Point origin) const;

  /// The colours as vectors of each channel. Unused places lie far from any real colour.
  using Channels = std::array<std::array<float, most_palette_colors>, 3>;

 private:
  [[nodiscard]] std::uint32_t choose_pair(Rgb color) const;
  [[nodiscard]] float noise_weight() const;

  std::vector<Rgb> colors_;
  Channels channels_{};
  Dither dither_;
  double typical_error_ = 0;
  /// What choose_pair gave for recent colours.
  std::unique_ptr<std::uint32_t[], void (*)(void*)> pairs_;
};

}  // namespace whorl::media
