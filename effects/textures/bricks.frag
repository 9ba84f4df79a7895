// The height of a brick wall: white is nearest. It tiles in both directions.
// size = 512x512

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;

const float TAU = 6.2831853;
const vec2 COUNT = vec2(3.0, 6.0);  // bricks across and up

void main() {
  vec2 uv = gl_FragCoord.xy / u_resolution;

  // Every other row is shifted by half a brick. Waves make the edges uneven.
  vec2 p = uv * COUNT + 0.012 * sin(TAU * 7.0 * uv.yx + 2.0 * sin(TAU * 3.0 * uv));
  p.x += 0.5 * floor(p.y);
  vec2 brick = mod(floor(p), COUNT);
  vec2 q = (fract(p) - 0.5) * vec2(2.0, 1.0);

  // Each brick is a rounded slab that leans its own way.
  float inside = 0.17 - length(max(abs(q) - vec2(0.8, 0.3), 0.0));
  vec2 lean = sin(vec2(7.3, 4.1) * brick.x + vec2(2.9, 5.7) * brick.y);
  float face = 0.75 + dot(q, lean * vec2(0.14, 0.25));
  float bevel = 1.0 - pow(1.0 - clamp(inside / 0.15, 0.0, 1.0), 2.0);
  gl_FragColor = vec4(vec3(mix(0.1, face, bevel)), 1.0);
}
