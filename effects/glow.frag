// Surrounds a sprite with soft, pulsing light, as for a pick-up or a spell.
// loop = 2.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D image; // = @slime,linear,clamp
uniform vec2 imageResolution;
uniform vec3 color;      // = #ffb020 of the light
uniform float radius;    // = 0.17 [0.01, 0.5] how far it reaches, in the sprite's longer sides
uniform float strength;  // = 1.0 [0, 3] brightness
uniform float pulse;     // = 0.4 [0, 1] how much it dims between beats; 0 keeps it steady
uniform float speed;     // = 1.0 [0, 4] beats in each loop
uniform float margin;    // = 0.0 [0, 32] room to add around the sprite, in its pixels

const float TAU = 6.2831853;
const float SAMPLES = 128.0;
// Turning by this angle again and again spreads points evenly, as in a sunflower.
const mat2 GOLDEN_TURN = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

// The sprite at a place given in texels. It fades to nothing across the edge of its rectangle.
vec4 sprite_at(vec2 at) {
  vec2 inside = clamp(min(at, imageResolution - at) + 0.5, 0.0, 1.0);
  return texture2D(image, at / imageResolution) * inside.x * inside.y;
}

void main() {
  // This pixel's place, in texels. The sprite and its margin are scaled to fit the frame.
  vec2 fit = (imageResolution + 2.0 * margin) / u_resolution;
  vec2 at = (gl_FragCoord.xy - 0.5 * u_resolution) * max(fit.x, fit.y) + 0.5 * imageResolution;

  // Blur the sprite's alpha: average it over a disc, in which nearer samples count for more.
  vec2 way = vec2(radius * max(imageResolution.x, imageResolution.y), 0.0);
  float blurred = 0.0;
  for (float i = 0.5; i < SAMPLES; i++) {
    way *= GOLDEN_TURN;
    float share = i / SAMPLES;
    blurred += sprite_at(at + way * pow(share, 0.75)).a * 2.0 * (1.0 - share) / SAMPLES;
  }

  // The light levels off at full opacity, and is paler where it is brightest.
  float beat = 1.0 - pulse * (0.5 - 0.5 * cos(TAU * u_time * speed / 2.0));
  float light = 1.0 - exp(-5.0 * strength * beat * blurred);
  vec3 halo = mix(color, vec3(1.0), 0.6 * pow(light, 6.0));

  // The sprite lies over it. The middle of a texel is read, so that empty ones do not bleed in.
  vec4 sprite = sprite_at(floor(at) + 0.5);
  float alpha = mix(light, 1.0, sprite.a);
  gl_FragColor = vec4(mix(halo, sprite.rgb, sprite.a / max(alpha, 0.001)), alpha);
}
