// A wait animation: two arcs chase round their tracks in opposite directions.
// loop = 1.5

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform float radius;    // = 0.9 [0.1, 1] 1 reaches the nearest edge of the picture
uniform vec3 color;      // = #2f8cff of the outer ring and the ball
uniform vec3 inner;      // = #ff4f7b colour of the inner ring
uniform float arc;       // = 0.6 [0.1, 1] how much of each ring is lit at most
uniform float thickness; // = 0.17 [0.04, 0.3] of the rings, in radii
uniform float track;     // = 0.18 [0, 1] opacity of the unlit part of each ring
uniform float ball;      // = 0.0 [0, 1] opacity of a dark, glossy ball behind the rings
uniform float speed;     // = 1.0 [0, 4] how fast the rings turn

const float TAU = 6.2831853;

// The opacity at `p` of a ring with a lit arc that has round ends. `t` counts clockwise turns.
float ring(vec2 p, float size, float t, float pixel) {
  // The arc stretches and shrinks as it goes, so its head and its tail take turns to hurry.
  float half_arc = 0.5 * TAU * arc * (0.7 + 0.3 * cos(TAU * t));
  float middle = TAU * t + 0.35 * sin(TAU * t);

  // Find the nearest point of the arc, as an angle from its middle.
  float along = mod(atan(p.x, p.y + 1e-6) - middle + 0.5 * TAU, TAU) - 0.5 * TAU;
  float nearest = middle + clamp(along, -half_arc, half_arc);
  float from_arc = distance(p, size * vec2(sin(nearest), cos(nearest)));

  vec2 inside = 0.5 * thickness - vec2(from_arc, abs(length(p) - size));
  vec2 cover = clamp(inside / pixel + 0.5, 0.0, 1.0);
  return max(cover.x, track * cover.y);
}

void main() {
  float pixel = 2.0 / (radius * min(u_resolution.x, u_resolution.y));
  vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) * pixel;
  float t = u_time * speed / 1.5 + 0.1;

  // The ball is brighter at its rim, and where it faces a lamp at the top left.
  vec3 normal = vec3(p, sqrt(max(1.0 - dot(p, p), 0.0)));
  float shine = pow(max(dot(normal, vec3(-0.54, 0.65, 0.54)), 0.0), 6.0);
  vec4 seen = vec4(color * (0.1 + 0.25 * pow(1.0 - normal.z, 3.0)) + 0.2 * shine, 1.0);
  seen *= ball * clamp((1.0 - length(p)) / pixel + 0.5, 0.0, 1.0);

  // The rings make room for the ball's rim. Mirroring x makes the inner one turn the other way.
  float size = 1.0 - 0.5 * thickness - 0.16 * ball;
  seen = mix(seen, vec4(color, 1.0), ring(p, size, t, pixel));
  size -= thickness + 0.15;
  seen = mix(seen, vec4(inner, 1.0), ring(vec2(-p.x, p.y), size, t + 0.2, pixel));
  gl_FragColor = vec4(seen.rgb / max(seen.a, 0.001), seen.a);
}
