#pragma once

#include <array>
#include <vector>

#include "hosts/godot/project.h"

// The resources that turn a number into a colour, or into another number.
namespace whorl::hosts::godot {

using Rgba = std::array<double, 4>;

class Gradient {
 public:
  explicit Gradient(const Resource& resource);

  [[nodiscard]] Rgba at(double offset) const;

 private:
  // Each is in the order of Godot's own numbers.
  enum class Mode { linear, constant, cubic };
  enum class Space { srgb, linear, oklab };

  struct Stop {
    double offset = 0;
    Rgba color{};
    Rgba in_space{};  ///< The colour in the space where it is interpolated.
  };

  Mode mode_;
  Space space_;
  std::vector<Stop> stops_;  ///< In order.
};

class Curve {
 public:
  explicit Curve(const Resource& resource);

  /// Interpolates the table that Godot bakes, as its textures do.
  [[nodiscard]] double at(double x) const;

 private:
  double first_x_ = 0;
  double last_x_ = 1;
  std::vector<double> baked_;  ///< Never empty.
};

}  // namespace whorl::hosts::godot
