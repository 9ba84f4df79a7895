#include "hosts/small/twigl_functions.h"

namespace whorl::hosts {
namespace {

// twigl's noise is the simplex noise of McEwan, Sheets, Gustavson and Richardson, "Efficient
// computational noise in GLSL" (2012). Pictures depend on its exact hash and gradients. Each corner
// of the simplex around a point adds a gradient's ramp, faded by the distance to that corner.

constexpr auto noise_parts = R"(
float whorl_wrap(float x) { return x - floor(x * (1.0 / 289.0)) * 289.0; }
float whorl_hash(float x) { return whorl_wrap((x * 34.0 + 1.0) * x); }
float whorl_fade(float reach, float distance_squared, float gradient_squared) {
  float near = max(reach - distance_squared, 0.0);
  near *= near;
  return near * near * (1.79284291400159 - 0.85373472095314 * gradient_squared);
})";

/// The gradients are 41 points on a diamond.
constexpr auto noise_2d = R"(
float whorl_corner_2d(vec2 cell, vec2 corner, vec2 inside) {
  vec2 d = inside - corner + (corner.x + corner.y) * 0.211324865405187;
  vec2 at = vec2(whorl_wrap(cell.x), whorl_wrap(cell.y)) + corner;
  float along = 2.0 * fract(whorl_hash(whorl_hash(at.y) + at.x) * 0.024390243902439) - 1.0;
  vec2 g = vec2(along - floor(along + 0.5), abs(along) - 0.5);
  return whorl_fade(0.5, dot(d, d), dot(g, g)) * dot(g, d);
}
float snoise2D(vec2 p) {
  vec2 cell = floor(p + dot(p, vec2(0.366025403784439)));
  vec2 inside = p - cell + dot(cell, vec2(0.211324865405187));
  float right = float(inside.x > inside.y);
  return 130.0 * (whorl_corner_2d(cell, vec2(0.0), inside) +
                  whorl_corner_2d(cell, vec2(right, 1.0 - right), inside) +
                  whorl_corner_2d(cell, vec2(1.0), inside));
})";

/// The gradients are a grid of 7 by 7, folded onto an octahedron.
constexpr auto noise_3d = R"(
float whorl_corner_3d(vec3 cell, vec3 corner, vec3 inside) {
  vec3 d = inside - corner + dot(corner, vec3(1.0 / 6.0));
  vec3 at = vec3(whorl_wrap(cell.x), whorl_wrap(cell.y), whorl_wrap(cell.z)) + corner;
  float hash = whorl_hash(whorl_hash(whorl_hash(at.z) + at.y) + at.x);
  float seventh = 0.142857142857;
  float index = hash - 49.0 * floor(hash * seventh * seventh);
  float row = floor(index * seventh);
  vec2 square = vec2(row, floor(index - 7.0 * row)) * (2.0 * seventh) + (0.5 * seventh - 1.0);
  float height = 1.0 - abs(square.x) - abs(square.y);
  vec3 g = vec3(square - (floor(square) * 2.0 + 1.0) * step(height, 0.0), height);
  return whorl_fade(0.6, dot(d, d), dot(g, g)) * dot(g, d);
}
float snoise3D(vec3 p) {
  vec3 cell = floor(p + dot(p, vec3(1.0 / 3.0)));
  vec3 inside = p - cell + dot(cell, vec3(1.0 / 6.0));
  vec3 beats_next = step(inside.yzx, inside), beats_last = 1.0 - beats_next.zxy;
  return 42.0 * (whorl_corner_3d(cell, vec3(0.0), inside) +
                 whorl_corner_3d(cell, min(beats_next, beats_last), inside) +
                 whorl_corner_3d(cell, max(beats_next, beats_last), inside) +
                 whorl_corner_3d(cell, vec3(1.0), inside));
})";

/// The gradients are a grid of 7 by 7 by 6, folded onto a cross polytope.
constexpr auto noise_4d = R"(
float whorl_corner_4d(vec4 cell, vec4 corner, vec4 inside) {
  vec4 d = inside - corner + dot(corner, vec4(0.138196601125011));
  vec4 at = cell - floor(cell * (1.0 / 289.0)) * 289.0 + corner;
  float hash = whorl_hash(whorl_hash(whorl_hash(whorl_hash(at.w) + at.z) + at.y) + at.x);
  vec3 cube = floor(fract(hash * vec3(1.0 / 294.0, 1.0 / 49.0, 1.0 / 7.0)) * 7.0) * (1.0 / 7.0) - 1.0;
  float height = 1.5 - dot(abs(cube), vec3(1.0));
  vec3 fold = vec3(lessThan(cube, vec3(0.0))) * 2.0 - 1.0;
  vec4 g = vec4(cube + fold * float(height < 0.0), height);
  return whorl_fade(0.6, dot(d, d), dot(g, g)) * dot(g, d);
}
float snoise4D(vec4 p) {
  vec4 cell = floor(p + dot(p, vec4(0.309016994374947451)));
  vec4 inside = p - cell + dot(cell, vec4(0.138196601125011));
  vec3 x_beats = step(inside.yzw, inside.xxx), rest = step(inside.zww, inside.yyz);
  vec4 rank = vec4(dot(x_beats, vec3(1.0)), 1.0 - x_beats) +
              vec4(0.0, rest.x + rest.y, 1.0 - rest.x + rest.z, 2.0 - rest.y - rest.z);
  float sum = 0.0;
  for (int i = 0; i < 5; i++) sum += whorl_corner_4d(cell, step(float(i), rank), inside);
  return 49.0 * sum;
})";

}  // namespace

std::vector<Builtin> twigl_functions() {
  return {
      {"PI", "const float PI = 3.141592653589793;"},
      {"PI2", "const float PI2 = 6.283185307179586;"},
      {"F4", "const float F4 = 0.309016994374947451;"},
      {"whorl_hash", noise_parts},
      {"snoise2D", noise_2d},
      {"snoise3D", noise_3d},
      {"snoise4D", noise_4d},
      {"fsnoise",
       "float fsnoise(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }"},
      {"fsnoiseDigits", R"(float fsnoiseDigits(vec2 p) {
         return fract(sin(dot(p, vec2(0.129898, 0.78233))) * 437.585453); })"},
      {"hsv", R"(vec3 hsv(float hue, float saturation, float value) {
         vec3 ramps = abs(fract(hue + vec3(1.0, 2.0 / 3.0, 1.0 / 3.0)) * 6.0 - 3.0) - 1.0;
         return value * mix(vec3(1.0), clamp(ramps, 0.0, 1.0), saturation); })"},
      {"rotate2D", R"(mat2 rotate2D(float angle) {
         vec2 x = vec2(cos(angle), sin(angle));
         return mat2(x, -x.y, x.x); })"},
      // Rodrigues' formula.
      {"rotate3D", R"(mat3 rotate3D(float angle, vec3 axis) {
         vec3 n = normalize(axis), turn = n * sin(angle), keep = n * (1.0 - cos(angle));
         return mat3(keep * n.x, keep * n.y, keep * n.z) + mat3(cos(angle)) +
                mat3(0.0, turn.z, -turn.y, -turn.z, 0.0, turn.x, turn.y, -turn.x, 0.0); })"},
  };
}

}  // namespace whorl::hosts
