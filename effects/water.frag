// Clear, shallow water over a picture, with a swell, a net of sunlight and falling drops.
// loop = 4.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D image; // = @pebbles,auto,clamp
uniform vec2 imageResolution;
uniform float drops;     // = 4.0 [0, 16] how many fall in each loop; the first is in the middle
uniform float frequency; // = 48.0 [10, 100] how tightly their rings are packed
uniform float strength;  // = 1.0 [0, 3] height of all the waves
uniform float swell;     // = 1.0 [0, 2] height of the waves that never stop
uniform float caustics;  // = 1.0 [0, 2] brightness of the net of sunlight on the bed
uniform float speed;     // = 1.0 [0, 4] how fast it all moves
uniform vec4 color;      // = #00a4dc80 of the water, and how much it hides

const float TAU = 6.2831853;

// The picture at `uv`, with its colour multiplied by its alpha. Where it is partly clear, filtering
// would mix in the colour of empty texels, so the four nearest are weighted by their alpha here.
vec4 premultiplied(vec2 uv) {
  vec4 seen = texture2D(image, uv);
  if (seen.a == 0.0 || seen.a == 1.0) return seen * seen.a;
  vec2 at = uv * imageResolution;
  seen = vec4(0.0);
  for (float i = 0.0; i < 4.0; i++) {
    vec2 middle = floor(at - 0.5) + 0.5 + vec2(mod(i, 2.0), floor(i / 2.0));
    vec2 share = 1.0 - abs(at - middle);
    vec4 texel = texture2D(image, middle / imageResolution, -16.0);  // the bias skips mipmaps
    seen += vec4(texel.rgb, 1.0) * texel.a * share.x * share.y;
  }
  return seen;
}

// Which way, and how steeply, one drop tilts the surface. Its `age` runs from 0 to 1.
vec2 ripple(vec2 from_drop, float age) {
  float d = length(from_drop);
  float behind = 1.3 * age - d;  // how far the first ring has gone past
  float train = smoothstep(0.0, 0.1, behind) * (1.0 - smoothstep(0.1, 0.6, behind));
  float calm = smoothstep(0.0, 1.0, 1.0 - age);
  return from_drop / (d + 0.02) * sin(behind * frequency) * train * calm;
}

// Bright lines between cells whose middles circle about, like sunlight that waves have focused.
float net(vec2 p, float t) {
  float nearest = 0.0;
  float total = 0.0;
  for (float i = 0.0; i < 9.0; i++) {
    vec2 cell = floor(p) + vec2(mod(i, 3.0), floor(i / 3.0)) - 1.0;
    vec2 phase = 40.0 * sin(cell * mat2(4.1, 1.7, 2.3, 5.7));
    float pull = exp(-8.0 * distance(p, cell + 0.5 + 0.3 * sin(phase + TAU * t)));
    nearest = max(nearest, pull);
    total += pull;
  }
  return pow(1.55 * (1.0 - nearest / total), 3.0);
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - u_resolution) / min(u_resolution.x, u_resolution.y);
  vec2 aspect = u_resolution / min(u_resolution.x, u_resolution.y);
  float t = u_time * speed / 4.0;

  // Waves pass through each other, so their slopes simply add. First comes the swell.
  vec2 slope = vec2(0.0);
  for (float i = 1.0; i <= 5.0; i++) {
    vec2 way = vec2(cos(2.4 * i), sin(2.4 * i));
    slope += 0.2 * swell * way * sin(dot(p, way) * (3.0 + 2.6 * i) + TAU * t * ceil(i / 2.0) + i);
  }
  vec2 rings = vec2(0.0);
  for (float i = 0.0; i < 16.0; i++) {
    if (i >= drops) break;
    // Steps of an irrational length scatter the drops evenly.
    vec2 drop = (fract(0.5 + i * vec2(0.7549, 0.5698)) - 0.5) * 1.7 * aspect;
    rings += ripple(p - drop, fract(t + 0.35 - i / drops));
  }
  rings *= strength;
  slope = strength * slope + rings;

  // A tilted surface shifts what is under it. The picture is scaled to cover the frame.
  vec2 fit = aspect / imageResolution;
  vec4 bed = premultiplied(0.5 + 0.5 * (p + 0.04 * slope) / (imageResolution * max(fit.x, fit.y)));
  vec3 water = bed.rgb / max(bed.a, 0.001);
  vec2 bent = 2.6 * p + 0.17 * sin(5.0 * p.yx + TAU * t) + 0.3 * (slope - 0.7 * rings);
  float sun = caustics * net(bent, t);
  water = mix(water, color.rgb * (0.2 + 1.25 * water.g), color.a) * (1.0 - 0.08 * caustics);
  water += sun * (0.15 + 0.6 * water) * vec3(1.0, 1.0, 0.85);

  // The surface mirrors the sky on the side that faces the sun, and is darker on the other.
  vec2 to_sun = vec2(-0.6, 0.8);
  float sky = 0.7 * smoothstep(0.1, 0.8, dot(rings, to_sun));
  water *= 1.0 + 0.22 * dot(slope + rings, to_sun);
  gl_FragColor = vec4(mix(water, vec3(1.0), sky), bed.a);
}
