// A ball of glass that magnifies and bends the picture behind it.
// loop = 4.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D image;  // = @picture,auto,clamp
uniform vec2 imageResolution;
uniform float radius;     // = 0.9 [0.1, 1] 1 reaches the nearest edge of the picture
uniform vec3 color;       // = #c4ecff of the glass; white is clear
uniform float refraction; // = 1.5 [1, 2] how strongly it bends light: 1 is air, and 1.5 is glass
uniform float backdrop;   // = 0.0 [0, 1] opacity of the picture around the ball
uniform float gloss;      // = 1.0 [0, 2] brightness of the highlights
uniform float sway;       // = 0.4 [0, 3] how far the lamps and the view swing round, in radians
uniform float speed;      // = 1.0 [0, 4] how fast they swing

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

// The picture at `p`, in radii from the middle. It covers the frame, and is mirrored beyond it.
vec4 picture(vec2 p, float pixel) {
  vec2 fit = u_resolution / imageResolution;
  vec2 uv = 0.5 + p / pixel / (imageResolution * max(fit.x, fit.y));
  return premultiplied(1.0 - abs(mod(uv, 2.0) - 1.0));
}

// A spot of light where the surface faces `toward`. A greater `focus` makes it smaller.
float lamp(vec3 normal, vec3 toward, float focus) {
  float spot = max(1.0 - (0.5 - 0.5 * dot(normal, normalize(toward))) * focus, 0.0);
  return spot * spot * spot;
}

void main() {
  float pixel = 2.0 / (radius * min(u_resolution.x, u_resolution.y));
  vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) * pixel;
  float angle = sway * sin(TAU * u_time * speed / 4.0);

  // On a ball of radius 1, a point's place is also the way that it faces. Like a lens, it
  // magnifies the picture in its middle, and squeezes a wide view into its rim.
  vec3 normal = vec3(p, sqrt(max(1.0 - dot(p, p), 0.0)));
  float bulge = (refraction - 1.0) * (0.9 - 1.9 * pow(1.0 - normal.z, 1.3));
  vec4 behind = picture(p * (1.0 - bulge) + vec2(0.5 * bulge * sin(angle), 0.0), pixel);

  // The glass tints what is seen through it, and darkens towards its rim.
  float rim = 1.0 - normal.z;
  vec3 glass = (behind.rgb + 0.6 * (1.0 - behind.a)) * pow(color, vec3(0.2 + 2.5 * rim));
  glass *= 1.0 - 0.45 * smoothstep(0.4, 0.85, rim);

  // It gathers light on the side away from the lamps, and mirrors them, most of all at its rim.
  normal.xy *= mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
  float gathered = 0.8 * lamp(normal, vec3(4.0, -7.0, 3.5), 7.0) + rim * rim * rim * rim;
  glass = mix(glass, sqrt(color), min(gathered, 1.0));
  float shine = 2.5 * lamp(normal, vec3(-6.0, 6.0, 9.0), 110.0)
              + 1.5 * lamp(normal, vec3(-3.0, 8.5, 9.0), 500.0)
              + 0.3 * lamp(normal, vec3(-5.0, 6.0, 8.0), 9.0);
  glass = mix(glass, vec3(1.0), min(gloss * shine, 1.0));

  float inside = clamp((1.0 - length(p)) / pixel + 0.5, 0.0, 1.0);
  vec4 seen = mix(backdrop * picture(p, pixel), vec4(glass, 1.0), inside);
  gl_FragColor = vec4(seen.rgb / max(seen.a, 0.001), seen.a);
}
