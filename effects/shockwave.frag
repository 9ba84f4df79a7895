// One slow ring of pressure that warps a picture as it passes.
// loop = 3.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D image; // = @picture,auto,clamp
uniform vec2 imageResolution;
uniform vec2 center;     // = vec2(0.5, 0.5) in fractions of the picture, from the bottom left
uniform float radius;    // = 0.85 [0.2, 2] where the ring dies, in the picture's shorter sides
uniform float thickness; // = 0.1 [0.02, 0.3] of the ring
uniform float strength;  // = 1.0 [0, 3] how far the picture is pushed
uniform float fringe;    // = 0.15 [0, 1] how far red and blue come apart
uniform float speed;     // = 1.0 [0, 4] how fast the ring grows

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

// The picture at a place given in pixels, scaled to cover the frame.
vec4 picture(vec2 at) {
  vec2 fit = u_resolution / imageResolution;
  return premultiplied(0.5 + (at - 0.5 * u_resolution) / (imageResolution * max(fit.x, fit.y)));
}

void main() {
  float side = min(u_resolution.x, u_resolution.y);
  vec2 p = (gl_FragCoord.xy - center * u_resolution) / side;
  float d = length(p);

  // The ring is born from nothing and dies away, so the loop has no seam.
  float age = fract(u_time * speed / 3.0 + 0.35);
  float life = smoothstep(0.0, 0.08, age) * (1.0 - smoothstep(0.5, 1.0, age));

  // Across the ring, x runs from -1 to 1. The bump is highest at 0 and flat at both ends.
  float x = clamp((d - radius * age) / thickness, -1.0, 1.0);
  float bump = (1.0 - x * x) * (1.0 - x * x) * life * strength;

  // Like a lens, the bump moves the picture along its slope, and each colour by a different amount.
  vec2 push = p / (d + 0.02) * 0.8 * x * bump * thickness * side;
  vec4 red = picture(gl_FragCoord.xy - push * (1.0 + fringe));
  vec4 green = picture(gl_FragCoord.xy - push);
  vec4 blue = picture(gl_FragCoord.xy - push * (1.0 - fringe));
  vec3 color = green.rgb / max(green.a, 0.001);
  color.rb = vec2(red.r, blue.b) + color.rb * (1.0 - vec2(red.a, blue.a));

  // The front catches the light, and the back is in shade.
  gl_FragColor = vec4(color + bump * (0.08 + 0.5 * x), green.a);
}
