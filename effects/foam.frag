// Streaks of foam that spiral into a hole: one layer of a whirlpool.
// loop = 4.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D clouds; // = @billows,repeat
uniform float radius;     // = 1.0 [0.1, 1.5] 1 reaches the nearest edge of the picture
uniform float threshold;  // = 0.48 [0, 1] how much of the water is foam
uniform float twist;      // = 1.5 [0, 4] turns from the rim to the centre
uniform float direction;  // = 1.0 [-1, 1] 1 is clockwise, -1 is anticlockwise
uniform float speed;      // = 1.0 [0, 4] how fast the foam is drawn in
uniform float opacity;    // = 1.6 [0, 4] how soon the foam turns solid towards the rim
uniform float taper;      // = 0.25 [0, 1] how gradually the foam thins out towards the rim
uniform float darkness;   // = 0.0 [0, 1] how dark the centre is
uniform vec3 color;       // = vec3(1.0, 1.0, 1.0) of the foam

const float TAU = 6.2831853;
const float RIM = 0.9487;  // where 1 - r * r falls to a tenth
const vec3 SHALLOW = vec3(0.06, 0.68, 1.0);
const vec3 DEEP = vec3(0.0, 0.08, 0.28);

void main() {
  float pixel = 2.0 / (radius * min(u_resolution.x, u_resolution.y));
  vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) * pixel;

  // Polar coordinates: how far out, and how far round.
  float r = length(p);
  float turn = atan(p.y, p.x) / TAU + 0.5;
  if (r > RIM) discard;

  // Wrap the clouds round the centre. Adding r to the turn winds them into a spiral, and
  // adding time to r pulls them in along it.
  vec2 uv = vec2(1.5 * r + u_time * speed / 4.0, twist * r + (direction < 0.0 ? turn : -turn));
  float noise = texture2D(clouds, uv).r;

  // The darkest clouds become foam, and fewer of them near the rim.
  float thinning = max(1.0 + (r - RIM) / (taper + pixel), 0.0);
  float level = threshold * (1.0 - thinning * thinning * thinning);
  float edge = (2.0 + 1.5 * twist) * pixel;
  float foam = 1.0 - smoothstep(level - edge, level + edge, noise);

  // Foam fades as it sinks towards the centre.
  foam *= clamp(r * r * opacity, 0.05, 1.0);

  // It lies over the shadow of the hole. White would turn grey there, so it turns blue, as it does
  // under water, and is gone before the middle.
  float shadow = darkness * (1.0 - smoothstep(0.0, RIM, r));
  vec3 sunk = color * pow(SHALLOW, vec3(2.0 * shadow));
  foam *= mix(1.0, smoothstep(0.05, 0.25, r), min(2.0 * darkness, 1.0));
  float alpha = mix(shadow, 1.0, foam);
  if (alpha == 0.0) discard;
  gl_FragColor = vec4(mix(DEEP, sunk, foam / alpha), alpha);
}
