// A crowned slime in pixel art, with room around it for an outline or a glow.
// size = 32x32

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;

// The body's four greens, from the lightest to the darkest, and the other colours.
const vec3 LIGHT = vec3(168.0, 240.0, 120.0);
const vec3 GREEN = vec3(84.0, 200.0, 80.0);
const vec3 SHADE = vec3(44.0, 144.0, 84.0);
const vec3 DARK = vec3(24.0, 88.0, 72.0);
const vec3 INK = vec3(28.0, 24.0, 48.0);
const vec3 WHITE = vec3(255.0);
const vec3 PINK = vec3(255.0, 144.0, 152.0);
const vec3 GOLD = vec3(255.0, 208.0, 64.0);
const vec3 BRONZE = vec3(216.0, 132.0, 40.0);

// The body is round on top and flatter below.
bool in_body(vec2 p) {
  vec2 q = abs(p + vec2(0.0, 5.0)) / vec2(11.0, p.y > -5.0 ? 11.0 : 5.0);
  return (p.y > -5.0 ? dot(q, q) : dot(q * q, q)) < 1.0;
}

bool in_box(vec2 p, vec2 middle, vec2 half_size) {
  return all(lessThan(abs(p - middle), half_size));
}

vec3 skin(vec2 p) {
  vec2 mirrored = vec2(abs(p.x), p.y);
  if (in_box(p, vec2(sign(p.x) * 4.0 - 0.5, -1.5), vec2(0.5))) return WHITE;
  if (in_box(mirrored, vec2(4.0, -2.5), vec2(1.0, 1.5))) return INK;
  if (in_box(mirrored, vec2(0.0, -5.5), vec2(1.0, 0.5))) return INK;
  if (in_box(mirrored, vec2(1.5, -4.5), vec2(0.5))) return INK;
  if (in_box(mirrored, vec2(6.0, -4.5), vec2(1.0, 0.5))) return PINK;
  if (in_box(p, vec2(-5.0, 2.5), vec2(1.0, 0.5))) return WHITE;
  if (!in_body(p + vec2(1.0, -1.0))) return DARK;
  if (!in_body(p + vec2(2.0, -2.0))) return SHADE;
  return in_body(p + vec2(-1.0, 2.0)) ? GREEN : LIGHT;
}

void main() {
  vec2 p = floor(32.0 * gl_FragCoord.xy / u_resolution) - 15.5;
  gl_FragColor = in_body(p) ? vec4(skin(p) / 255.0, 1.0) : vec4(0.0);

  // The crown has three points.
  float top = abs(p.x) < 1.0 ? 11.0 : abs(p.x) > 3.0 ? 10.0 : 8.0;
  if (abs(p.x) < 4.0 && p.y > 5.0 && p.y < top) {
    gl_FragColor = vec4((p.y < 6.0 || p.x > 3.0 ? BRONZE : GOLD) / 255.0, 1.0);
  }
}
