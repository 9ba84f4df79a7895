// Foam that laps around the outline of any sprite, so that it seems to sit in water.
// loop = 3.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D sprite; // = @island,nearest,clamp
uniform vec2 spriteResolution;
uniform float scale;      // = 0.74 [0.1, 1] of the sprite, in the picture's shorter sides
uniform float reach;      // = 0.15 [0.02, 0.25] how far the waves go, in the same units
uniform float waves;      // = 2.0 [0, 5] how many are on their way at once
uniform vec3 color;       // = vec3(1.0, 1.0, 1.0) of the foam
uniform vec4 shallows;    // = #4dd9d999 colour and opacity of the water nearby
uniform float speed;      // = 1.0 [0, 4] how fast the water laps

const float TAU = 6.2831853;
// Turning by this angle again and again spreads points evenly, as in a sunflower.
const float GOLDEN_ANGLE = 2.3999632;

// The sprite's texel at a place given in texels, or nothing beyond its rectangle.
vec4 texel(vec2 at) {
  vec2 uv = at * (1.0 / spriteResolution);
  return texture2D(sprite, uv) * step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5);
}

// The four nearest texels, each weighted by its alpha, so that empty ones add no colour.
vec4 premultiplied(vec2 at) {
  vec4 seen = vec4(0.0);
  for (float i = 0.0; i < 4.0; i++) {
    vec2 middle = floor(at - 0.5) + 0.5 + vec2(mod(i, 2.0), floor(i / 2.0));
    vec2 share = 1.0 - abs(at - middle);
    vec4 one = texel(middle);
    seen += vec4(one.rgb, 1.0) * one.a * share.x * share.y;
  }
  return seen;
}

bool is_land(vec2 at) {
  return texel(at).a >= 0.5;
}

vec2 turned(vec2 way, float angle) {
  return way * mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
}

// A search has found land at `at + r * way`. This looks for nearer land, straight ahead and to each
// side, in ever shorter steps.
void home_in(vec2 at, inout vec2 way, inout float r, float stride, int rounds) {
  for (int i = 0; i < 6; i++) {
    if (i == rounds) break;
    for (float side = -1.0; side <= 1.0; side++) {
      vec2 aside = turned(way, side * sqrt(stride));
      float nearer = max(r - stride * (1.0 - 0.8 * abs(side)), 0.0);
      if (is_land(at + nearer * aside)) {
        way = aside;
        r = nearer;
      }
    }
    stride *= 0.55;
  }
}

// How far `at` is from the sprite: 0 at its outline, and 1 at `far` texels or more.
float from_shore(vec2 at, float far) {
  // Feel about in a widening spiral, until it touches land.
  vec2 way = vec2(far, 0.0);
  float r = 0.0;
  for (float i = 1.0; i <= 48.0; i++) {
    way = turned(way, GOLDEN_ANGLE);
    r = 0.88 * sqrt(i / 48.0);
    if (is_land(at + r * way)) break;
    if (i == 48.0) return 1.0;
  }
  home_in(at, way, r, 0.14, 3);

  // Another shore may be nearer still, so feel round the rest of the circle at that distance.
  vec2 around = turned(way, 0.3);
  for (int i = 0; i < 22; i++) {
    around = turned(around, 0.247);
    if (is_land(at + r * around)) way = around;
  }
  home_in(at, way, r, 0.08, 6);
  return r;
}

// `top` drawn over `under`, whose colour is already multiplied by its alpha.
vec4 over(vec4 top, vec4 under) {
  return mix(under, vec4(top.rgb, 1.0), top.a);
}

void main() {
  float pixel = 1.0 / min(u_resolution.x, u_resolution.y);
  vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) * pixel;
  if (length(max(abs(p) - 0.5 * scale, 0.0)) > 0.88 * reach) discard;

  float t = TAU * u_time * speed / 3.0;
  float texels = max(spriteResolution.x, spriteResolution.y) / scale;
  vec2 at = p * texels + 0.5 * spriteResolution;
  vec4 land = premultiplied(at);
  float d = land.a < 0.5 ? from_shore(at, reach * texels) : 0.0;
  float edge = pixel / reach;

  // Crossed sines keep the water from moving in step all the way round.
  float swell = sin(17.0 * p.x + 2.0 * sin(13.0 * p.y) + t) * sin(19.0 * p.y - 7.0 * p.x - t);

  // A collar of foam breathes at the outline. Lines leave it, and thin out as they go.
  float collar = 0.14 + 0.03 * sin(t) + 0.04 * swell - d;
  float from_line = abs(fract(d * waves - t / TAU + 0.08 * swell) - 0.5) / max(waves, 0.001);
  float line = (0.1 + 0.05 * swell) * (1.0 - d) - 0.03 * d - from_line;
  float foam = max(smoothstep(-edge, edge, collar), 0.8 * smoothstep(-edge, edge, line));

  float near = 1.0 - smoothstep(0.1, 0.85, d);
  vec4 seen = over(vec4(shallows.rgb, shallows.a * near), vec4(0.0));
  seen = over(vec4(color, foam * min(2.5 * near, 1.0)), seen);
  seen = land + seen * (1.0 - land.a);
  gl_FragColor = vec4(seen.rgb / max(seen.a, 0.001), seen.a);
}
