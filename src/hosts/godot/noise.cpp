#include "hosts/godot/noise.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "hosts/godot/noise_directions.h"

namespace whorl::hosts::godot {
namespace {

using Vector = Noise::Vector;
using Hash = std::uint32_t;

/// Godot's inspector stops at 10.
constexpr int most_octaves = 16;

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
Vector operator*(Vector a, float scale) { return {a.x * scale, a.y * scale}; }
float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
float hermite(float t) { return t * t * (3 - 2 * t); }
float quintic(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

float cubic(const std::array<float, 4>& values, float t) {
  const auto [a, b, c, d] = values;
  const float bend = d - c - a + b;
  return b + t * (c - a + t * (a - b - bend + t * bend));
}

/// A lattice point, and a position's offset from it.
struct Cell {
  int x = 0;
  int y = 0;
  Vector within;
};

Cell cell_of(Vector point) {
  // Past this a float has no fraction. std::fmax also removes a NaN.
  const auto whole = [](float value) {
    return std::floor(std::fmin(std::fmax(value, -1e9F), 1e9F));
  };
  const Vector corner = {whole(point.x), whole(point.y)};
  return {static_cast<int>(corner.x), static_cast<int>(corner.y), point + corner * -1};
}

Hash hash_at(Hash seed, int x, int y) {
  return (seed ^ (static_cast<Hash>(x) * 501125321U) ^ (static_cast<Hash>(y) * 1136930381U)) *
         0x27D4EB2DU;
}

float signed_fraction(Hash hash) {
  return static_cast<float>(static_cast<std::int32_t>(hash)) * 0x1p-31F;
}

float lattice_value(Hash hash) {
  const Hash square = hash * hash;
  return signed_fraction(square ^ (square << 19));
}

/// By bits 1 to 7: five rounds of 24 evenly spaced directions, then one round of 8.
Vector gradient_direction(Hash bits) {
  static const auto directions = [] {
    std::array<Vector, 128> all;
    for (int i = 0; i < std::ssize(all); ++i) {
      const double angle = (i + 0.5) * 2 * std::numbers::pi / (i < 120 ? 24 : 8);
      all[i] = {static_cast<float>(std::sin(angle)), static_cast<float>(std::cos(angle))};
    }
    return all;
  }();
  return directions[(bits >> 1) % directions.size()];
}

Vector jitter_direction(Hash bits) {
  static const auto directions = [] {
    std::array<Vector, jitter_angles.size()> all;
    std::ranges::transform(jitter_angles, all.begin(),
                           [](float angle) { return Vector{std::cos(angle), std::sin(angle)}; });
    return all;
  }();
  return directions[(bits >> 1) % directions.size()];
}

float lattice_slope(Hash hash, Vector offset) {
  return dot(gradient_direction(hash ^ (hash >> 15)), offset);
}

/// Blends `corner(hash, offset)` over the four corners of a square cell.
template <typename Corner>
auto blend_corners(Hash seed, Vector point, float (*ease)(float), Corner corner) {
  const Cell cell = cell_of(point);
  const auto at = [&](int x, int y) {
    return corner(hash_at(seed, cell.x + x, cell.y + y),
                  cell.within + Vector{static_cast<float>(-x), static_cast<float>(-y)});
  };
  const auto mix = [](auto a, auto b, float t) { return a + (b + a * -1) * t; };
  const float across = ease(cell.within.x);
  return mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across), ease(cell.within.y));
}

/// Sums `corner(hash, offset)` over a triangular lattice. Each term falls to zero, as a fourth
/// power, at a squared distance of `reach`, which is at most 2/3.
template <typename Corner>
auto sum_simplex(Hash seed, Vector point, float reach, Corner corner) {
  constexpr float skew = (std::numbers::sqrt3_v<float> - 1) / 2;
  constexpr float unskew = (3 - std::numbers::sqrt3_v<float>) / 6;
  constexpr std::array<std::array<int, 2>, 8> in_reach = {
      {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}, {2, 1}, {1, 2}}};
  const Cell cell = cell_of(point + Vector{1, 1} * ((point.x + point.y) * skew));
  decltype(corner(seed, point)) sum{};
  for (const auto& [x, y] : in_reach) {
    const Vector skewed = cell.within + Vector{static_cast<float>(-x), static_cast<float>(-y)};
    const Vector offset = skewed + Vector{1, 1} * ((skewed.x + skewed.y) * -unskew);
    const float weight = reach - dot(offset, offset);
    if (weight <= 0) continue;
    sum = sum + corner(hash_at(seed, cell.x + x, cell.y + y), offset) *
                    (weight * weight * weight * weight);
  }
  return sum;
}

float cubic_value_noise(Hash seed, Vector point) {
  const Cell cell = cell_of(point);
  std::array<float, 4> rows{};
  for (int y = 0; y < 4; ++y) {
    std::array<float, 4> row{};
    for (int x = 0; x < 4; ++x) {
      row[x] = lattice_value(hash_at(seed, cell.x + x - 1, cell.y + y - 1));
    }
    rows[y] = cubic(row, cell.within.x);
  }
  return cubic(rows, cell.within.y) / 2.25F;  // The curve overshoots by 1.5 along each axis.
}

float real(const Resource& resource, std::string_view name, double fallback) {
  return static_cast<float>(resource.number(name, fallback));
}

}  // namespace

Noise::Noise(const Resource& resource)
    : type_(Type{resource.integer("noise_type", 1)}),
      seed_(static_cast<Hash>(resource.integer("seed", 0))),
      offset_{static_cast<float>(resource.vector<2>("offset")[0]),
              static_cast<float>(resource.vector<2>("offset")[1])},
      fractal_(Fractal{resource.integer("fractal_type", 1)}),
      octaves_(read_octaves(resource, "", {.count = 5, .frequency = 0.01F})),
      weighting_(real(resource, "fractal_weighted_strength", 0)),
      ping_pong_(real(resource, "fractal_ping_pong_strength", 2)),
      metric_(Metric{resource.integer("cellular_distance_function", 0)}),
      cellular_(Cellular{resource.integer("cellular_return_type", 1)}),
      jitter_(real(resource, "cellular_jitter", 1)),
      warps_(resource.flag("domain_warp_enabled")),
      warp_(Warp{resource.integer("domain_warp_type", 0)}),
      warp_fractal_(WarpFractal{resource.integer("domain_warp_fractal_type", 1)}),
      warp_octaves_(read_octaves(resource, "domain_warp_",
                                 {.count = 5, .frequency = 0.05F, .lacunarity = 6})),
      warp_amplitude_(real(resource, "domain_warp_amplitude", 30)) {}

Noise::Octaves Noise::read_octaves(const Resource& resource, const std::string& prefix,
                                   Octaves usual) {
  Octaves octaves = {.count = resource.integer(prefix + "fractal_octaves", usual.count),
                     .frequency = real(resource, prefix + "frequency", usual.frequency),
                     .lacunarity = real(resource, prefix + "fractal_lacunarity", usual.lacunarity),
                     .gain = real(resource, prefix + "fractal_gain", usual.gain)};
  if (resource.type() == "OpenSimplexNoise") {
    octaves = {.count = resource.integer("octaves", 3),
               .frequency = 1 / real(resource, "period", 64),
               .lacunarity = real(resource, "lacunarity", 2),
               .gain = real(resource, "persistence", 0.5)};
  }
  if (octaves.count > most_octaves) {
    throw Failure(Code::limit,
                  fmt::format("this noise is past the limit of {} octaves", most_octaves),
                  resource.location());
  }
  float total = 1;
  for (int i = 1; i < octaves.count; ++i) total = 1 + total * std::abs(octaves.gain);
  octaves.first_amplitude = 1 / total;
  return octaves;
}

float Noise::at(int x, int y) const {
  Vector point = Vector{static_cast<float>(x), static_cast<float>(y)} + offset_;
  point = (warps_ ? warped(point) : point) * octaves_.frequency;
  if (fractal_ == Fractal::none) return octave(seed_, point);
  float sum = 0;
  float amplitude = octaves_.first_amplitude;
  for (int i = 0; i < octaves_.count; ++i) {
    float value = octave(seed_ + i, point);
    if (fractal_ == Fractal::ridged) value = 1 - 2 * std::abs(value);
    if (fractal_ == Fractal::ping_pong) {
      value = 1 - 2 * std::abs(std::fmod((value + 1) * ping_pong_, 2.0F) - 1);
    }
    sum += value * amplitude;
    // With weighting, low ground gets less detail.
    amplitude *= std::lerp(1.0F, (std::min(value, 1.0F) + 1) / 2, weighting_) * octaves_.gain;
    point = point * octaves_.lacunarity;
  }
  return sum;
}

Vector Noise::warped(Vector point) const {
  Vector moved = point;
  float amplitude = warp_amplitude_ * warp_octaves_.first_amplitude;
  float frequency = warp_octaves_.frequency;
  for (int i = 0; i < (warp_fractal_ == WarpFractal::none ? 1 : warp_octaves_.count); ++i) {
    const Vector from = warp_fractal_ == WarpFractal::progressive ? moved : point;
    moved = moved + displacement(seed_ + i, from * frequency) * amplitude;
    amplitude *= warp_octaves_.gain;
    frequency *= warp_octaves_.lacunarity;
  }
  return moved;
}

Vector Noise::displacement(Hash seed, Vector point) const {
  const auto plain = [](Hash hash, Vector /*offset*/) { return jitter_direction(hash); };
  const auto sloped = [](Hash hash, Vector offset) {
    return jitter_direction(hash >> 7) * dot(gradient_direction(hash), offset);
  };
  if (warp_ == Warp::grid) return blend_corners(seed, point, hermite, plain);
  if (warp_ == Warp::reduced_simplex) return sum_simplex(seed, point, 0.5F, plain) * 16;
  return sum_simplex(seed, point, 0.5F, sloped) * 38.283688F;
}

float Noise::octave(Hash seed, Vector point) const {
  switch (type_) {
    case Type::simplex:
      return sum_simplex(seed, point, 0.5F, lattice_slope) * 99.836854F;
    case Type::cellular:
      return cellular(seed, point);
    case Type::perlin:
      return blend_corners(seed, point, quintic, lattice_slope) * 1.4247691F;
    case Type::cubic_value:
      return cubic_value_noise(seed, point);
    case Type::value:
      return blend_corners(seed, point, hermite,
                           [](Hash hash, Vector /*offset*/) { return lattice_value(hash); });
    default:
      return sum_simplex(seed, point, 2.0F / 3, lattice_slope) * 18.241962F;
  }
}

float Noise::cellular(Hash seed, Vector point) const {
  // The furthest that a point may move if the nine nearest cells are to hold the nearest point.
  constexpr float widest_jitter = 0.43701595F;
  const Cell cell = cell_of(point + Vector{0.5, 0.5});
  float nearest = HUGE_VALF;
  float second = HUGE_VALF;
  Hash nearest_hash = 0;
  for (int x = cell.x - 1; x <= cell.x + 1; ++x) {
    for (int y = cell.y - 1; y <= cell.y + 1; ++y) {
      const Hash hash = hash_at(seed, x, y);
      const Vector offset = Vector{static_cast<float>(x), static_cast<float>(y)} + point * -1 +
                            jitter_direction(hash) * (widest_jitter * jitter_);
      float distance = metric_ == Metric::manhattan ? 0 : dot(offset, offset);
      if (metric_ >= Metric::manhattan) distance += std::abs(offset.x) + std::abs(offset.y);
      if (metric_ == Metric::euclidean) distance = std::sqrt(distance);
      if (distance < nearest) nearest_hash = hash;
      second = std::min(second, std::max(distance, nearest));
      nearest = std::min(nearest, distance);
    }
  }
  switch (cellular_) {
    case Cellular::value:
      return signed_fraction(nearest_hash);
    case Cellular::second:
      return second - 1;
    case Cellular::sum:
      return (second + nearest) / 2 - 1;
    case Cellular::difference:
      return second - nearest - 1;
    case Cellular::product:
      return second * nearest / 2 - 1;
    case Cellular::ratio:
      return nearest / second - 1;
    default:
      return nearest - 1;
  }
}

}  // namespace whorl::hosts::godot
