// Large, smooth grey blotches that tile in both directions.
// size = 512x512

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;

const float TAU = 6.2831853;

void main() {
  vec2 uv = gl_FragCoord.xy / u_resolution;

  // Waves run in twelve directions. Each fits the square a whole number of times, so it tiles, and
  // an even number across, so a scroll by half of its width loops too.
  float grey = 0.5;
  for (float i = 0.0; i < 12.0; i++) {
    vec2 waves = floor((3.5 + 0.6 * i) * vec2(0.5 * cos(2.4 * i), sin(2.4 * i)) + 0.5);
    waves.x *= 2.0;
    grey += 0.3 / length(waves) * sin(TAU * dot(waves, uv) + 1.7 * i * i);
  }
  gl_FragColor = vec4(vec3(grey), 1.0);
}
