// Winds the middle of a picture round and draws it in, like water over a drain.
// loop = 2.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D image; // = @sea,clamp
uniform vec2 imageResolution;
uniform float radius;    // = 1.0 [0.1, 1.5] 1 reaches the nearest edge of the picture
uniform float twist;     // = 1.5 [0, 4] how tightly it winds; 0 leaves the picture as it is
uniform float direction; // = 1.0 [-1, 1] 1 is clockwise, -1 is anticlockwise
uniform float speed;     // = 1.0 [0, 4] how fast the picture is drawn in
uniform float opacity;   // = 1.0 [0, 1] of the whole picture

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

// The picture, once it has flowed for `age`. `pull` is 1 in the centre and 0 at the rim.
vec4 flowed(vec2 p, float pull, float age) {
  float flow = min(twist, 1.0) * age;
  float angle = (direction < 0.0 ? -pull : pull) * (2.5 * twist + 3.0 * flow);
  p = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * p * (1.0 + pull * flow);
  vec2 fit = u_resolution / imageResolution;  // it is scaled to cover the frame
  return premultiplied(0.5 + p / (imageResolution * max(fit.x, fit.y)));
}

void main() {
  vec2 p = gl_FragCoord.xy - 0.5 * u_resolution;
  float r = 2.0 * length(p) / (radius * min(u_resolution.x, u_resolution.y));
  float pull = pow(max(1.0 - r, 0.0), 2.0);

  // A picture cannot wind up for ever, so two copies take turns. Each starts again while hidden.
  float age = fract(u_time * speed / 2.0);
  vec4 seen = mix(flowed(p, pull, age), flowed(p, pull, fract(age + 0.5)), abs(2.0 * age - 1.0));
  gl_FragColor = vec4(seen.rgb / max(seen.a, 0.001), seen.a * opacity);
}
