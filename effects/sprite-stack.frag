// Flat slices, stacked and turned, make a solid in the slices' own crisp colours.
// loop = 4.0

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

uniform sampler2D strip; // = @tugboat,nearest,clamp
uniform vec2 stripResolution;
uniform float slices;    // = 0.0 [0, 64] how many, the lowest at the left; 0 if they are square
uniform float scale;     // = 0.95 [0.1, 1.5] of a slice, in the picture's shorter sides
uniform float lift;      // = 0.85 [0, 2] from one slice to the next, in texels
uniform float tilt;      // = 0.6 [0.2, 1] 1 looks straight down on the slices
uniform float heading;   // = 35.0 [0, 360] where it points at first, in degrees clockwise
uniform float shade;     // = 0.25 [0, 1] how much darker walls are; 0 adds no colours
uniform float speed;     // = 1.0 [0, 4] turns in each loop

void main() {
  float count = slices > 0.0 ? slices : max(floor(stripResolution.x / stripResolution.y), 1.0);
  vec3 box = vec3(floor(stripResolution / vec2(count, 1.0)), count);

  // Places are measured in texels, from the middle of the lowest slice.
  float pixel = max(box.x, box.y) / (scale * min(u_resolution.x, u_resolution.y));
  vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) * pixel + vec2(0.0, 0.35 * count * lift);

  // Each texel is a small cube. This pixel sees along a line that comes down through the stack, and
  // meets the ground at `ground`. The tiny amounts keep it from being parallel to any wall.
  float angle = radians(heading + 360.0 * u_time * speed / 4.0);
  mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  vec3 ground = vec3(turn * vec2(p.x, p.y / tilt) + 0.5 * box.xy + 1.3e-4, 0.0);
  vec3 way = vec3(turn * vec2(0.0, lift / tilt) + 1e-6, -1.0);

  // Find where the line enters the stack's box, and where it leaves.
  vec3 low = -ground / way;
  vec3 high = (box - ground) / way;
  vec3 enters = min(low, high);
  vec3 leaves = max(low, high);
  float along = max(max(enters.x, enters.y), enters.z);
  float end = min(min(leaves.x, leaves.y), leaves.z) - 1e-4;
  bool is_top = along == enters.z;

  // Step from cube to cube until one is solid. `next` has the next wall or floor on each axis.
  vec3 cube = clamp(floor(ground + along * way), vec3(0.0), box - 1.0);
  vec3 next = (cube + step(0.0, way) - ground) / way;
  vec3 spacing = 1.0 / abs(way);
  vec2 texel = 1.0 / stripResolution;
  vec4 color = vec4(0.0);
  for (int i = 0; i < 1024; i++) {
    if (along > end) break;
    color = texture2D(strip, (cube.xy + vec2(cube.z * box.x, 0.0) + 0.5) * texel);
    if (color.a >= 0.5) break;
    along = min(min(next.x, next.y), next.z);
    is_top = along == next.z;
    vec3 crossed = step(next, vec3(along));
    cube += crossed * sign(way);
    next += crossed * spacing;
  }
  if (color.a < 0.5) discard;

  // Shade takes most from red and least from blue, as under a blue sky.
  gl_FragColor = vec4(color.rgb * (1.0 - (is_top ? 0.0 : shade) * vec3(1.0, 0.95, 0.7)), 1.0);
}
