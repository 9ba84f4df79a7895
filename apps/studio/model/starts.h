#pragma once

// The code that a new layer or buffer starts with.
namespace whorl::studio {

struct ShaderStart {
  const char* name;
  const char* ending;
  const char* sampler;  ///< The one that the scene gives a texture, if any.
  const char* code;
};

/// Shadertoy's pictures are opaque, so a layer is plain GLSL.
inline constexpr ShaderStart layer_start = {
    "shape", ".frag", "",
    R"(// The layers below show through wherever alpha is less than 1.
uniform vec2 u_resolution;
uniform float u_time;

uniform float radius; // = 0.6 [0, 1] of the ring
uniform vec3 color;   // = white

void main() {
  // (0, 0) in the middle, and 1 at the nearest edge.
  vec2 p = (2.0 * gl_FragCoord.xy - u_resolution) / min(u_resolution.x, u_resolution.y);
  float alpha = 1.0 - smoothstep(0.02, 0.06, abs(length(p) - radius));
  gl_FragColor = vec4(color, alpha);
}
)"};

inline constexpr ShaderStart filter_start = {"filter", ".frag", "image",
                                             R"(// `image` is the picture of the layers below.
uniform sampler2D image;
uniform vec2 u_resolution;
uniform float u_time;

uniform float strength; // = 0.01 [0, 0.1] of the waves

void main() {
  vec2 uv = gl_FragCoord.xy / u_resolution;
  uv.x += strength * sin(30.0 * uv.y + 3.1415927 * u_time);
  gl_FragColor = texture2D(image, uv);
}
)"};

inline constexpr ShaderStart buffer_start = {
    "buffer", ".glsl", "iChannel0",
    R"(// iChannel0 is what this buffer drew in the frame before.
// To use it in another shader, choose it for a channel there.
uniform float trail; // = 0.5 [0.05, 3] seconds to fade

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec4 before = texture(iChannel0, fragCoord / iResolution.xy);

  vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec2 centre = 0.6 * vec2(cos(1.5708 * iTime), sin(1.5708 * iTime));
  float spot = 1.0 - smoothstep(0.04, 0.08, distance(p, centre));

  fragColor = max(before * exp(-iTimeDelta / trail), spot);
}
)"};

}  // namespace whorl::studio
