#include "hosts/godot/ramps.h"

#include <algorithm>
#include <cmath>

namespace whorl::hosts::godot {
namespace {

using Matrix = std::array<double, 9>;

// Oklab's matrices, row by row, as Björn Ottosson defined them.
constexpr Matrix cones_from_linear = {0.4122214708, 0.5363325363, 0.0514459929,  //
                                      0.2119034982, 0.6806995451, 0.1073969566,  //
                                      0.0883024619, 0.2817188376, 0.6299787005};
constexpr Matrix oklab_from_cones = {0.2104542553, 0.7936177850,  -0.0040720468,  //
                                     1.9779984951, -2.4285922050, 0.4505937099,   //
                                     0.0259040371, 0.7827717662,  -0.8086757660};
constexpr Matrix cones_from_oklab = {1, 0.3963377774,  0.2158037573,   //
                                     1, -0.1055613458, -0.0638541728,  //
                                     1, -0.0894841775, -1.2914855480};
constexpr Matrix linear_from_cones = {4.0767416621,  -3.3077115913, 0.2309699292,   //
                                      -1.2684380046, 2.6097574011,  -0.3413193965,  //
                                      -0.0041960863, -0.7034186147, 1.7076147010};

Rgba multiplied(const Matrix& matrix, const Rgba& color) {
  Rgba result = {0, 0, 0, color[3]};
  for (std::size_t i = 0; i < matrix.size(); ++i) result[i / 3] += matrix[i] * color[i % 3];
  return result;
}

Rgba each_channel(Rgba color, double (*change)(double)) {
  std::transform(color.begin(), color.begin() + 3, color.begin(), change);
  return color;
}

double decoded_srgb(double level) {
  return level < 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

double encoded_srgb(double level) {
  return level < 0.0031308 ? level * 12.92 : 1.055 * std::pow(level, 1 / 2.4) - 0.055;
}

Rgba oklab_from_linear(const Rgba& color) {
  const auto cube_root = [](double level) { return std::cbrt(level); };
  return multiplied(oklab_from_cones,
                    each_channel(multiplied(cones_from_linear, color), cube_root));
}

Rgba linear_from_oklab(const Rgba& color) {
  const auto cube = [](double level) { return level * level * level; };
  return multiplied(linear_from_cones, each_channel(multiplied(cones_from_oklab, color), cube));
}

/// The cubic from `from` to `to` that has these slopes at t = 0 and t = 1.
double hermite_spline(double from, double from_slope, double to, double to_slope, double t) {
  const double rise = to - from;
  return from + t * (from_slope + t * (3 * rise - 2 * from_slope - to_slope +
                                       t * (from_slope + to_slope - 2 * rise)));
}

struct CurvePoint {
  double x = 0;
  double y = 0;
  double left_slope = 0;
  double right_slope = 0;
};

double curve_value(const std::vector<CurvePoint>& points, double x) {
  const auto to = std::ranges::upper_bound(points, x, {}, &CurvePoint::x);
  if (to == points.begin()) return points.front().y;
  if (to == points.end()) return points.back().y;
  const CurvePoint& from = to[-1];
  const double width = to->x - from.x;
  return hermite_spline(from.y, from.right_slope * width, to->y, to->left_slope * width,
                        (x - from.x) / width);
}

}  // namespace

Gradient::Gradient(const Resource& resource)
    : mode_(Mode{resource.integer("interpolation_mode", 0)}),
      space_(Space{resource.integer("interpolation_color_space", 0)}) {
  const auto list = [&](std::string_view name, const std::vector<double>& fallback) {
    return resource[name].kind == Variant::Kind::null ? fallback : resource[name].flattened();
  };
  const std::vector<double> colors = list("colors", {0, 0, 0, 1, 1, 1, 1, 1});
  std::vector<double> offsets = list("offsets", {0, 1});
  offsets.resize(colors.size() / 4);
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    Stop& stop = stops_.emplace_back(Stop{.offset = offsets[i]});
    std::copy_n(&colors[4 * i], 4, stop.color.begin());
    stop.in_space = space_ == Space::srgb ? stop.color : each_channel(stop.color, decoded_srgb);
    if (space_ == Space::oklab) stop.in_space = oklab_from_linear(stop.in_space);
  }
  std::ranges::sort(stops_, {}, &Stop::offset);
}

Rgba Gradient::at(double offset) const {
  if (stops_.empty()) return {0, 0, 0, 1};
  const auto to = std::ranges::upper_bound(stops_, offset, {}, &Stop::offset);
  if (to == stops_.begin()) return to->color;
  const auto from = to - 1;
  if (to == stops_.end() || mode_ == Mode::constant) return from->color;
  const Rgba& before = (from == stops_.begin() ? from : from - 1)->in_space;
  const Rgba& after = (to + 1 == stops_.end() ? to : to + 1)->in_space;
  const double t = (offset - from->offset) / (to->offset - from->offset);
  Rgba color{};
  for (std::size_t i = 0; i < color.size(); ++i) {
    const double a = from->in_space[i];
    const double b = to->in_space[i];
    color[i] = mode_ == Mode::cubic
                   ? hermite_spline(a, (b - before[i]) / 2, b, (after[i] - a) / 2, t)
                   : std::lerp(a, b, t);
  }
  if (space_ == Space::oklab) color = linear_from_oklab(color);
  return space_ == Space::srgb ? color : each_channel(color, encoded_srgb);
}

Curve::Curve(const Resource& resource) {
  constexpr int largest_table = 1000;  // Godot refuses more.
  // The limits are those of the values, then those of the domain.
  if (const std::vector<double> limits = resource["_limits"].flattened();
      limits.size() == 4 && limits[2] < limits[3]) {
    first_x_ = limits[2];
    last_x_ = limits[3];
  }
  // A point is its position, two slopes, and two modes that only the editor uses.
  const std::vector<double> data = resource["_data"].flattened();
  std::vector<CurvePoint> points;
  for (std::size_t i = 0; i + 6 <= data.size(); i += 6) {
    points.push_back({data[i], data[i + 1], data[i + 2], data[i + 3]});
  }
  if (points.empty()) points.emplace_back();
  std::ranges::sort(points, {}, &CurvePoint::x);
  const int count = std::clamp(resource.integer("bake_resolution", 100), 2, largest_table);
  for (int i = 0; i < count; ++i) {
    baked_.push_back(curve_value(points, std::lerp(first_x_, last_x_, i / (count - 1.0))));
  }
}

double Curve::at(double x) const {
  const auto last = static_cast<double>(baked_.size() - 1);
  const double place = std::clamp((x - first_x_) / (last_x_ - first_x_) * last, 0.0, last);
  const double below = std::floor(place);
  return std::lerp(baked_[static_cast<std::size_t>(below)],
                   baked_[static_cast<std::size_t>(std::ceil(place))], place - below);
}

}  // namespace whorl::hosts::godot
