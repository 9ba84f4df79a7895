// A round pool of light that sweeps across a picture, or follows the pointer.
// loop = 6.2831853

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform vec2 u_mouse;
uniform float u_time;

uniform sampler2D image; // = @picture,auto,clamp
uniform vec2 imageResolution;
uniform float radius;    // = 0.36 [0, 1] of the full light, in the picture's shorter sides
uniform float softness;  // = 0.1 [0, 0.5] width of the light's edge
uniform float ambient;   // = 0.1 [0, 1] light that falls everywhere
uniform float sweep;     // = 0.5 [0, 1] how far the light swings to each side
uniform float flicker;   // = 0.0 [0, 1] how much the light trembles, like a torch
uniform float speed;     // = 1.0 [0, 4] how fast it all moves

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

void main() {
  // Both directions are measured in the shorter side, which keeps the light round.
  float pixel = 1.0 / min(u_resolution.x, u_resolution.y);
  vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) * pixel;
  float t = u_time * speed;

  // The pointer reads (0, 0) until there is one.
  vec2 center = vec2(sweep * sin(t), 0.0);
  if (u_mouse != vec2(0.0)) center = (u_mouse - 0.5 * u_resolution) * pixel;

  // Three quick sines look random together, and still repeat.
  float tremble = sin(11.0 * t) + sin(23.0 * t + 1.0) + sin(37.0 * t + 2.0);
  float outside = distance(p, center) - radius * (1.0 + 0.04 * flicker * tremble);
  float light = 1.0 - smoothstep(0.0, max(softness, 1.5 * pixel), outside);

  // The picture is scaled to cover the frame.
  vec2 fit = u_resolution / imageResolution;
  vec4 color = premultiplied(0.5 + p / pixel / (imageResolution * max(fit.x, fit.y)));
  gl_FragColor = vec4(color.rgb / max(color.a, 0.001) * (light + ambient), color.a);
}
