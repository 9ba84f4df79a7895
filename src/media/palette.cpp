#include "media/palette.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <utility>

#include "media/pixels.h"
#include "media/vectorised.h"

namespace whorl::media {
namespace {

using Vector = std::array<float, 3>;
using Channels = Palette::Channels;

constexpr int places = most_palette_colors;

constexpr int channel(Rgb color, int index) { return static_cast<int>(color >> (8 * index) & 255); }

double squared_distance(Rgb one, Rgb other) {
  int sum = 0;
  for (int c = 0; c < 3; ++c)
    sum += (channel(one, c) - channel(other, c)) * (channel(one, c) - channel(other, c));
  return sum;
}

Vector vector_of(Rgb color) {
  return {static_cast<float>(channel(color, 0)), static_cast<float>(channel(color, 1)),
          static_cast<float>(channel(color, 2))};
}

/// Floats that are not negative sort as their bits do. With the index in the lowest bits, finding
/// the best is a plain minimum, which vectorises.
inline std::int32_t rank(float cost, int index) {
  return (std::bit_cast<std::int32_t>(cost) & ~(places - 1)) | index;
}

WHORL_VECTORISED int nearest(const Channels& channels, const Vector& color) {
  std::int32_t best = std::numeric_limits<std::int32_t>::max();
  for (int i = 0; i < places; ++i) {
    const float red = channels[0][i] - color[0];
    const float green = channels[1][i] - color[1];
    const float blue = channels[2][i] - color[2];
    best = std::min(best, rank(red * red + green * green + blue * blue, i));
  }
  return best & (places - 1);
}

/// The colour to mix with `base` so that the mix is off it by `offset`. A distant one can come
/// close, but only with visible noise, so `noise_weight` of that noise counts against it.
WHORL_VECTORISED int best_partner(const Channels& channels, const Vector& base,
                                  const Vector& offset, float noise_weight) {
  const float error = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];

  std::int32_t best = std::numeric_limits<std::int32_t>::max();
  for (int i = 0; i < places; ++i) {
    const float red = channels[0][i] - base[0];
    const float green = channels[1][i] - base[1];
    const float blue = channels[2][i] - base[2];
    const float length = red * red + green * green + blue * blue + 1e-6F;
    const float along = red * offset[0] + green * offset[1] + blue * offset[2];
    const float ahead = along > 0 ? along : 0;
    const float share = ahead / length;
    best = std::min(best, rank(1 + error - ahead * (share - noise_weight * (1 - share)), i));
  }
  return best & (places - 1);
}

/// Sums over some colours, from which their mean follows.
struct Moments {
  double weight = 0;
  std::array<double, 3> sum{};

  void add(const WeightedColor& entry) {
    weight += entry.weight;
    for (int c = 0; c < 3; ++c)
      sum[c] += static_cast<double>(entry.weight) * channel(entry.color, c);
  }
  void add(const Moments& other, double sign = 1) {
    weight += sign * other.weight;
    for (int c = 0; c < 3; ++c) sum[c] += sign * other.sum[c];
  }
  /// The squared error about the mean is a constant less this.
  [[nodiscard]] double score() const {
    return (sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]) / weight;
  }
  [[nodiscard]] Rgb mean() const {
    Rgb color = 0;
    for (int c = 0; c < 3; ++c) color |= static_cast<Rgb>(std::lround(sum[c] / weight)) << (8 * c);
    return color;
  }
};

/// Some colours, and the cut across one channel that would remove the most error.
struct Cluster {
  std::span<WeightedColor> members;
  Moments total;
  double gain = -1;  ///< Negative for a single colour.
  int axis = 0;
  int last_below = 0;

  explicit Cluster(std::span<WeightedColor> colors) : members(colors) {
    for (const WeightedColor& entry : members) total.add(entry);
    for (int c = 0; c < 3; ++c) try_cuts_across(c);
  }

  void try_cuts_across(int index) {
    std::array<Moments, 256> slices{};
    int highest = 0;
    for (const WeightedColor& entry : members) {
      slices[channel(entry.color, index)].add(entry);
      highest = std::max(highest, channel(entry.color, index));
    }
    Moments below;
    for (int value = 0; value < highest; ++value) {
      if (slices[value].weight == 0) continue;
      below.add(slices[value]);
      Moments above = total;
      above.add(below, -1);
      const double removed = std::max(0.0, below.score() + above.score() - total.score());
      if (removed <= gain) continue;
      gain = removed;
      axis = index;
      last_below = value;
    }
  }
};

std::vector<Rgb> cut_into(std::span<WeightedColor> sample, std::size_t count) {
  std::vector<Cluster> clusters = {Cluster(sample)};
  while (clusters.size() < count) {
    const auto best = std::ranges::max_element(clusters, {}, &Cluster::gain);
    if (best->gain < 0) break;
    const std::span above = std::ranges::partition(best->members, [&](const WeightedColor& entry) {
      return channel(entry.color, best->axis) <= best->last_below;
    });
    *best = Cluster(best->members.first(best->members.size() - above.size()));
    clusters.emplace_back(above);
  }
  std::vector<Rgb> colors;
  for (const Cluster& cluster : clusters) colors.push_back(cluster.total.mean());
  return colors;
}

Channels channels_of(std::span<const Rgb> colors) {
  Channels channels{};
  for (int c = 0; c < 3; ++c) {
    channels[c].fill(1e4F);
    for (std::size_t i = 0; i < colors.size(); ++i) channels[c][i] = vector_of(colors[i])[c];
  }
  return channels;
}

/// One round of k-means. Returns the mean squared error before the move.
double move_to_means(std::vector<Rgb>& colors, const ColorSample& sample) {
  const Channels channels = channels_of(colors);
  std::vector<Moments> members(colors.size());
  double error = 0;
  double weight = 0;
  for (const WeightedColor& entry : sample) {
    const int index = nearest(channels, vector_of(entry.color));
    members[index].add(entry);
    error += entry.weight * squared_distance(entry.color, colors[index]);
    weight += entry.weight;
  }
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (members[i].weight > 0) colors[i] = members[i].mean();
  }
  return error / weight;
}

void merge_equal_colors(ColorSample& sample) {
  std::ranges::sort(sample, {}, &WeightedColor::color);
  ColorSample merged;
  for (const WeightedColor& entry : sample) {
    if (merged.empty() || merged.back().color != entry.color) merged.push_back({entry.color});
    merged.back().weight += entry.weight;
  }
  sample = std::move(merged);
}

// A colour is drawn as a mix of two of the palette's. Finding that pair is slow, so a table keeps
// the pairs of recent colours. A colour's low 20 bits are its place in the table. An entry's bytes
// are, from the top: a tag with the colour's other 4 bits, the second colour's share in 64ths, the
// second colour's index, and the first's.
constexpr std::size_t remembered_pairs = 1 << 20;

constexpr std::uint32_t pair_place(std::uint32_t pixel) {
  return (pixel & 0x7f) | (pixel >> 1 & 0x3f80) | (pixel >> 2 & 0xfc000);
}

constexpr std::uint32_t pair_tag(std::uint32_t pixel) {
  return 0x10 | (pixel >> 7 & 1) | (pixel >> 14 & 2) | (pixel >> 20 & 0xc);
}

}  // namespace

Palette::Palette(std::vector<Rgb> colors, Dither dither)
    : colors_(std::move(colors)),
      channels_(channels_of(colors_)),
      dither_(dither),
      pairs_(static_cast<std::uint32_t*>(std::calloc(remembered_pairs, sizeof(std::uint32_t))),
             std::free) {
  if (!pairs_) throw std::bad_alloc();
}

Palette Palette::best_for(ColorSample sample, int count, Dither dither) {
  if (sample.empty()) sample.push_back({.weight = 1});
  merge_equal_colors(sample);
  std::vector<Rgb> colors = cut_into(sample, count);
  constexpr int rounds = 8;
  double mean_error = 0;
  for (int round = 0; round < rounds; ++round) mean_error = move_to_means(colors, sample);
  Palette palette(std::move(colors), dither);
  palette.typical_error_ = std::sqrt(mean_error);
  return palette;
}

/// The weights were chosen by looking at gradients and at the built-in effects.
float Palette::noise_weight() const {
  if (dither_ == Dither::everywhere) return 0.04F;
  // A palette that is coarse enough to show bands is worth more noise.
  constexpr double least_error_with_bands = 2.83;
  return typical_error_ > least_error_with_bands ? 0.15F : 0.5F;
}

double Palette::error(const ColorSample& sample) const {
  double total = 0;
  for (const auto [color, weight] : sample) {
    total += weight * squared_distance(color, colors_[choose_pair(color) & 255]);
  }
  return total;
}

std::uint32_t Palette::choose_pair(Rgb color) const {
  // The result depends on the colour alone, so threads that race store the same.
  const std::atomic_ref remembered(pairs_[pair_place(color)]);
  std::uint32_t pair = remembered.load(std::memory_order_relaxed);
  if (pair >> 24 == pair_tag(color)) return pair;

  Vector offset = vector_of(color);
  const int first = nearest(channels_, offset);
  pair = pair_tag(color) << 24 | first;
  const Vector base = vector_of(colors_[first]);
  for (int c = 0; c < 3; ++c) offset[c] -= base[c];
  // One level off shows no band, so noise would gain nothing.
  if (dither_ != Dither::none &&
      std::ranges::any_of(offset, [](float levels) { return std::abs(levels) > 1; })) {
    const int second = best_partner(channels_, base, offset, noise_weight());
    float along = 0;
    float length = 0;
    for (int c = 0; c < 3; ++c) {
      const float step = channels_[c][second] - base[c];
      along += step * offset[c];
      length += step * step;
    }
    if (along > 0 && second < std::ssize(colors_)) {
      pair |= static_cast<std::uint32_t>(std::lround(64 * along / length)) << 16 | second << 8;
    }
  }
  remembered.store(pair, std::memory_order_relaxed);
  return pair;
}

void Palette::map_row(std::span<const std::uint32_t> pixels, Point start,
                      std::uint8_t* indices) const {
  std::array<std::uint32_t, 8> thresholds{};
  for (int x = 0; x < 8; ++x) thresholds[x] = dither_threshold(start.x + x, start.y);
  std::uint32_t* const pairs = pairs_.get();
  for (std::size_t x = 0; x < pixels.size(); ++x) {
    const std::uint32_t pixel = pixels[x];
    std::uint32_t pair = std::atomic_ref(pairs[pair_place(pixel)]).load(std::memory_order_relaxed);
    if (pair >> 24 != pair_tag(pixel)) [[unlikely]] {
      pair = choose_pair(pixel & rgb_bits);
    }
    indices[x] = pair >> (thresholds[x % 8] < (pair >> 16 & 255) ? 8 : 0);
  }
}

void Palette::recolor(Image& image, Point origin) const {
  const auto [width, height] = image.size();
  if (image.format() == PixelFormat::rgba32f) {
    Image bytes = to_rgba8(image);
    recolor(bytes, origin);
    for (std::size_t i = 0; i < 4 * image.pixel_count(); ++i) {
      if (i % 4 != 3) image.row<float>(0)[i] = static_cast<float>(bytes.row(0)[i]) / 255;
    }
    return;
  }
  std::vector<std::uint8_t> indices(width);
  for (int y = 0; y < height; ++y) {
    auto* row = image.row<std::uint32_t>(y);
    map_row({row, row + width}, {origin.x, origin.y + y}, indices.data());
    for (int x = 0; x < width; ++x) row[x] = (row[x] & ~rgb_bits) | colors_[indices[x]];
  }
}

}  // namespace whorl::media
