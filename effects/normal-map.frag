// Makes a normal map for lighting from a height map, in which white is nearest.

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;

uniform sampler2D image; // = @bricks,nearest,clamp
uniform vec2 imageResolution;
uniform float depth;     // = 0.03 [-0.2, 0.2] from black to white, in the picture's shorter sides
uniform float green;     // = 1.0 [-1, 1] 1 points it up (Godot, Unity), -1 down (DirectX, Unreal)
uniform float tile;      // = 0.0 [0, 1] 1 joins opposite edges, for a texture that repeats

vec4 texel(vec2 at) {
  at = tile > 0.5 ? mod(floor(at) + 0.5, imageResolution) : floor(at) + 0.5;
  return texture2D(image, clamp(at, vec2(0.5), imageResolution - 0.5) / imageResolution);
}

// Brightness is height. Empty texels are the ground, so a sprite's edge slopes down to it.
float height(vec2 at) {
  vec4 color = texel(at);
  return dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)) * color.a;
}

// The Sobel filter: the slope along `ahead`, averaged over three lines of texels.
float slope(vec2 at, vec2 ahead) {
  vec2 side = ahead.yx;
  return (height(at + ahead - side) - height(at - ahead - side)
          + 2.0 * (height(at + ahead) - height(at - ahead))
          + height(at + ahead + side) - height(at - ahead + side)) / 8.0;
}

void main() {
  // This pixel's place, in texels. The picture is scaled to cover the frame.
  vec2 fit = u_resolution / imageResolution;
  vec2 at = (gl_FragCoord.xy - 0.5 * u_resolution) / max(fit.x, fit.y) + 0.5 * imageResolution;

  // The surface faces away from where it rises.
  vec2 rise = vec2(slope(at, vec2(1.0, 0.0)), slope(at, vec2(0.0, 1.0)));
  vec3 normal = normalize(vec3(-rise * depth * min(imageResolution.x, imageResolution.y), 1.0));
  if (green < 0.0) normal.y = -normal.y;
  gl_FragColor = vec4(0.5 + 0.5 * normal, texel(at).a);
}
