// Turns a picture into square blocks, each of its average colour.

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;

uniform sampler2D image; // = @picture,nearest,clamp
uniform vec2 imageResolution;
uniform float block;     // = 8.0 [1, 64] side of each block, in pixels of the frame
uniform float levels;    // = 0.0 [0, 16] steps in each of red, green and blue; under 2 keeps all

void main() {
  // Blocks are whole pixels, counted from the top left as a sprite's are.
  float side = max(floor(block + 0.5), 1.0);
  vec2 top_left = vec2(0.0, u_resolution.y);
  vec2 corner = floor((gl_FragCoord.xy - top_left) / side) * side + top_left;

  // Average 4 x 4 texels of the block. Each counts as much as it is opaque, so empty ones add no
  // colour. The picture is scaled to cover the frame.
  vec2 fit = u_resolution / imageResolution;
  vec4 sum = vec4(0.0);
  for (float y = 0.125; y < 1.0; y += 0.25) {
    for (float x = 0.125; x < 1.0; x += 0.25) {
      vec2 at = (corner + side * vec2(x, y) - 0.5 * u_resolution) / max(fit.x, fit.y);
      vec4 texel = texture2D(image, (floor(at + 0.5 * imageResolution) + 0.5) / imageResolution);
      sum += vec4(texel.rgb, 1.0) * texel.a;
    }
  }

  vec3 color = sum.rgb / max(sum.a, 0.001);
  float steps = floor(levels + 0.5) - 1.0;
  if (steps > 0.0) color = floor(color * steps + 0.5) / steps;
  gl_FragColor = vec4(color, sum.a / 16.0);
}
