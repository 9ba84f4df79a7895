#pragma once

#include <cstdint>

#include "hosts/godot/project.h"

namespace whorl::hosts::godot {

/// The two-dimensional noise of Godot's FastNoiseLite resource, which runs from about -1 to 1.
/// The hash and the scale factors are those of the FastNoiseLite library, which Godot wraps.
class Noise {
 public:
  /// Throws Failure past the limit on octaves.
  explicit Noise(const Resource& resource);

  [[nodiscard]] float at(int x, int y) const;

  struct Vector {
    float x = 0;
    float y = 0;
  };

 private:
  // Each of these is in the order of Godot's own numbers.
  enum class Type { simplex, smooth_simplex, cellular, perlin, cubic_value, value };
  enum class Fractal { none, fbm, ridged, ping_pong };
  enum class Metric { euclidean, squared, manhattan, hybrid };
  enum class Cellular { value, nearest, second, sum, difference, product, ratio };
  enum class Warp { simplex, reduced_simplex, grid };
  enum class WarpFractal { none, progressive, independent };

  struct Octaves {
    int count = 1;
    float frequency = 1;
    float lacunarity = 2;       ///< The ratio of each octave's frequency to that of the one before.
    float gain = 0.5;           ///< The same for amplitude.
    float first_amplitude = 1;  ///< It makes the amplitudes add up to 1.
  };

  static Octaves read_octaves(const Resource& resource, const std::string& prefix, Octaves usual);
  [[nodiscard]] Vector warped(Vector point) const;
  [[nodiscard]] Vector displacement(std::uint32_t seed, Vector point) const;
  [[nodiscard]] float octave(std::uint32_t seed, Vector point) const;
  [[nodiscard]] float cellular(std::uint32_t seed, Vector point) const;

  Type type_;
  std::uint32_t seed_;
  Vector offset_;
  Fractal fractal_;
  Octaves octaves_;
  float weighting_;
  float ping_pong_;
  Metric metric_;
  Cellular cellular_;
  float jitter_;
  bool warps_;
  Warp warp_;
  WarpFractal warp_fractal_;
  Octaves warp_octaves_;
  float warp_amplitude_;
};

}  // namespace whorl::hosts::godot
