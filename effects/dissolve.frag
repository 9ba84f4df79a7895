// Burns a sprite away along a glowing edge, and brings it back.
// loop = 3.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D image; // = @slime,nearest,clamp
uniform vec2 imageResolution;
uniform float amount;    // = -1.0 [-1, 1] how much has gone, from 0 to 1; below 0, it loops
uniform vec3 color;      // = #ff6a1a of the burning edge
uniform float edge;      // = 0.2 [0, 0.5] width of that edge
uniform float frequency; // = 6.0 [1, 40] how many holes fit across the sprite
uniform float sweep;     // = 0.3 [-1, 1] 1 burns from the top down, and -1 from the bottom up
uniform float seed;      // = 0.0 [0, 100] each whole number gives other holes
uniform float speed;     // = 1.0 [0, 4] how often it goes and returns in each loop

// The texel that `at` is in, or nothing outside the sprite. Its middle is read, so it is unmixed.
vec4 texel(vec2 at) {
  vec2 uv = (floor(at) + 0.5) / imageResolution;
  return texture2D(image, uv) * step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5);
}

float random(vec2 p) {
  return fract(sin(dot(p + seed, vec2(41.37, 17.91))) * 973.13);
}

// Smooth noise from 0 to 1: a random number at each corner of a grid, blended in between.
float noise(vec2 p) {
  vec2 c = floor(p);
  vec2 t = smoothstep(0.0, 1.0, p - c);
  return mix(mix(random(c), random(c + vec2(1.0, 0.0)), t.x),
             mix(random(c + vec2(0.0, 1.0)), random(c + 1.0), t.x), t.y);
}

void main() {
  // This pixel's place, in texels. The sprite is scaled to fit the frame.
  vec2 fit = imageResolution / u_resolution;
  vec2 at = (gl_FragCoord.xy - 0.5 * u_resolution) * max(fit.x, fit.y) + 0.5 * imageResolution;
  vec4 sprite = texel(at);

  // Each texel has its own moment to go, from 0 to 1. Most are near 0.5, so they are spread out.
  vec2 p = floor(at) * frequency / max(imageResolution.x, imageResolution.y);
  float holes = 0.7 * noise(p) + 0.3 * noise(2.3 * p + 7.0);
  float height = floor(at.y) / imageResolution.y;
  float moment = mix(holes, sweep < 0.0 ? height : 1.0 - height, abs(sweep));
  moment = mix(moment, smoothstep(0.2, 0.8, moment), 0.9 - 0.9 * abs(sweep));

  // The edge starts before the first texel, so that the sprite is untouched at 0 and gone at 1.
  float gone = amount < 0.0 ? abs(2.0 * fract(u_time * speed / 3.0 + 0.72) - 1.0) : amount;
  float ahead = moment - mix(-edge - 0.001, 1.001, gone);

  // It has three bands, as fire has: white hot, then coloured, then charred.
  vec3 seen = sprite.rgb;
  if (ahead < edge) seen = mix(0.3 * sprite.rgb, color, 0.3);
  if (ahead < 0.7 * edge) seen = color;
  if (ahead < 0.3 * edge) seen = min(2.0 * color + 0.35, 1.0);
  gl_FragColor = vec4(seen, ahead < 0.0 ? 0.0 : sprite.a);
}
