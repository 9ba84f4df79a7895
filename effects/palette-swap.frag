// Replaces up to four of a sprite's colours, as for a second player or a tougher enemy.

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;

uniform sampler2D image; // = @slime,nearest,clamp
uniform vec2 imageResolution;
uniform vec3 from1;      // = #54c850 the first colour to replace
uniform vec3 to1;        // = #e8506c the colour that replaces it
uniform vec3 from2;      // = #a8f078 the second colour to replace
uniform vec3 to2;        // = #ffa890 the colour that replaces it
uniform vec3 from3;      // = #2c9054 the third colour to replace
uniform vec3 to3;        // = #a82c68 the colour that replaces it
uniform vec3 from4;      // = #185848 the fourth colour to replace
uniform vec3 to4;        // = #5c1c50 the colour that replaces it
uniform float tolerance; // = 0.0 [0, 1] how far off a colour may be; it then keeps its shading

// The texel that `at` is in, or nothing outside the sprite. Its middle is read, so it is unmixed.
vec4 texel(vec2 at) {
  vec2 uv = (floor(at) + 0.5) / imageResolution;
  return texture2D(image, uv) * step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5);
}

// `best` holds the result so far, and in its alpha the distance to the colour that it came from.
vec4 nearer(vec4 best, vec3 color, vec3 from, vec3 to) {
  float away = distance(color, from);
  return away < best.a ? vec4(color - from + to, away) : best;
}

void main() {
  // This pixel's place, in texels. The sprite is scaled to fit the frame.
  vec2 fit = imageResolution / u_resolution;
  vec2 at = (gl_FragCoord.xy - 0.5 * u_resolution) * max(fit.x, fit.y) + 0.5 * imageResolution;
  vec4 sprite = texel(at);

  // Half of an 8-bit step allows for rounding, and still tells any two colours apart.
  vec4 best = vec4(sprite.rgb, tolerance + 0.5 / 255.0);
  best = nearer(best, sprite.rgb, from1, to1);
  best = nearer(best, sprite.rgb, from2, to2);
  best = nearer(best, sprite.rgb, from3, to3);
  best = nearer(best, sprite.rgb, from4, to4);
  gl_FragColor = vec4(clamp(best.rgb, 0.0, 1.0), sprite.a);
}
