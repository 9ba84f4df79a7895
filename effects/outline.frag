// Draws a line around a sprite, as for a selected or highlighted thing.

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;

uniform sampler2D image; // = @slime,nearest,clamp
uniform vec2 imageResolution;
uniform vec4 color;      // = #ff4f7bff of the line
uniform float thickness; // = 1.0 [0, 16] of the line, in the sprite's pixels
uniform float corners;   // = 0.0 [0, 1] 0 makes them round, and 1 square
uniform float fill;      // = 1.0 [0, 1] opacity of the sprite; 0 leaves only the line
uniform float margin;    // = 0.0 [0, 32] room to add around the sprite, in its pixels

// The texel that `at` is in, or nothing outside the sprite. Its middle is read, so it is unmixed.
vec4 texel(vec2 at) {
  vec2 uv = (floor(at) + 0.5) / imageResolution;
  return texture2D(image, uv) * step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5);
}

void main() {
  // This pixel's place, in texels. The sprite and its margin are scaled to fit the frame.
  vec2 fit = (imageResolution + 2.0 * margin) / u_resolution;
  vec2 at = (gl_FragCoord.xy - 0.5 * u_resolution) * max(fit.x, fit.y) + 0.5 * imageResolution;

  // The line is as opaque as the most opaque texel within its thickness.
  float reach = floor(thickness + 0.4);
  float line = 0.0;
  for (float row = 0.0; row <= 32.0; row++) {
    if (row > 2.0 * reach) break;
    for (float column = 0.0; column <= 32.0; column++) {
      if (column > 2.0 * reach) break;
      vec2 offset = vec2(column, row) - reach;
      float away = mix(length(offset), max(abs(offset.x), abs(offset.y)), corners);
      if (away < thickness + 0.4) line = max(line, texel(at + offset).a);
    }
  }

  // It shows only where the sprite is less opaque than that, so glass stays see-through.
  vec4 sprite = texel(at);
  float shown = (line - sprite.a) * color.a;
  float alpha = sprite.a * fill + shown;
  vec3 mixed = sprite.rgb * sprite.a * fill + color.rgb * shown;
  gl_FragColor = vec4(mixed / max(alpha, 0.001), alpha);
}
