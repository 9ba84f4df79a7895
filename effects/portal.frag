// A ring of cold fire around a tunnel that winds into the distance.
// loop = 4.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D clouds; // = @clouds,repeat
uniform vec3 color;       // = #8024ff of the ring
uniform vec3 core;        // = #148cff colour of the tunnel's far end
uniform float radius;     // = 0.64 [0.2, 0.8] of the ring
uniform float twist;      // = 0.5 [-2, 2] how tightly the tunnel winds
uniform float glow;       // = 1.0 [0.2, 3] brightness
uniform float speed;      // = 1.0 [0, 4] how fast it all moves

const float TAU = 6.2831853;

// Thin bright threads, along the lines where the clouds are middle grey.
float threads(vec2 uv) {
  return 0.035 / (0.035 + abs(texture2D(clouds, uv).r - 0.5));
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - u_resolution) / min(u_resolution.x, u_resolution.y);
  float d = length(p) / radius + 0.001;  // 1 on the ring
  float turn = atan(p.y, p.x) / TAU;
  float t = u_time * speed / 4.0;

  // The logarithm shrinks the pattern towards the middle, as perspective does.
  float depth = log(d);
  float wind = turn + twist * depth;
  float mist = texture2D(clouds, vec2(0.45 * depth + t, wind)).r;
  float rings = 0.5 + 0.5 * sin(14.0 * depth + 5.0 * mist + 4.0 * TAU * t);
  float walls = 5.0 * pow(mist, 4.0) * (0.6 + 0.4 * rings);
  vec3 tunnel = mix(core, color, smoothstep(0.1, 0.8, d)) * (walls + 0.03);
  tunnel += (core + 0.15) * 0.035 / (d * d);

  // Flames push the ring out of true. Its light falls off with the distance from it.
  float flames = texture2D(clouds, vec2(0.5 * depth - t, wind + t)).r;
  float off = d - 1.0 + 0.16 * (flames - 0.5);
  float sparks = threads(vec2(0.8 * depth - 2.0 * t, wind - t));
  float fire = 0.05 / (abs(off) + 0.008) + 5.0 * sparks * flames * exp(-7.0 * abs(off));
  fire *= 1.0 - smoothstep(0.75 * radius, 1.0, length(p));

  float inside = 1.0 - smoothstep(-0.02, 0.02, off);
  vec3 light = 1.0 - exp(-glow * (inside * tunnel + 1.5 * fire * color + 0.04 * fire * fire));

  // The tunnel is solid. Outside it, the brighter, the more opaque.
  float alpha = max(inside, max(light.r, max(light.g, light.b)));
  gl_FragColor = vec4(light / max(alpha, 0.001), alpha);
}
