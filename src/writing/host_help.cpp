// A line of help for each name that a host gives. The names themselves come from the hosts.

#include <algorithm>

#include "base/text.h"
#include "writing/help.h"

namespace whorl::writing {
namespace {

/// `[HOST...]` opens a section, and each line under it is `NAME...: help`. A `*` at the end of a
/// name stands for any ending. The first line that fits is taken.
constexpr std::string_view host_lines = R"(
[ghostty]
iChannel0: The terminal's picture.
iCurrentCursor: The cursor's left, top, width and height, in pixels.
iPreviousCursor: The cursor's left, top, width and height before it last moved.
iCurrentCursorColor iPreviousCursorColor: The cursor's colour, now or before it last changed.
iCurrentCursorStyle iPreviousCursorStyle: The cursor's shape, as one of the CURSORSTYLE_ values.
CURSORSTYLE_*: A shape of the cursor.
iTimeCursorChange: What iTime was when the cursor last changed.
iCursorVisible: 1 while the cursor is shown, and otherwise 0.
iFocus: 1 while the terminal has the focus, and otherwise 0.
iTimeFocus: What iTime was when the terminal last got the focus.
iBackgroundColor iForegroundColor: The colour of the terminal's background, or of its text.
iCursorColor iCursorText: The theme's colour for the cursor, or for the text under it.
iSelection*: The colour of selected text, or of its background.
iPalette: The terminal's 256 colours.
[vscode]
iMouseButton: x is 1 while the left button is down.
iViewMatrix: The camera that the preview's controls move.
iKeyboard: The state of the keys, with one column for each key's code.
isKeyDown: Whether the key is held.
isKeyPressed isKeyReleased: Whether that happened to the key in this frame.
isKeyToggled: Whether the key has been pressed an odd number of times.
Key_*: A key's code, for isKeyDown and its like.
[shadertoy ghostty vscode]
mainImage: The host calls this for each pixel, with its place, to get its colour.
iResolution: The picture's width and height, in pixels. z is 1.
iTime: Seconds since the start.
iGlobalTime: An old name for iTime.
iTimeDelta: How long a frame lasts, in seconds.
iFrameRate: Frames in a second.
iFrame: The frame's number.
iMouse: xy is where the pointer is dragged, and zw where it was pressed. z is negative once it is up.
iDate: The year, the month from 0, the day, and seconds since midnight.
iSampleRate: Samples of sound in a second.
iChannelResolution: Each channel's width and height, in texels.
iChannelTime: How far each channel's clip or sound has played, in seconds.
iChannel*: A picture, clip, sound or buffer to read with texture().
iTimeOffset iSampleOffset: In the Sound tab, where this block of samples starts.
st_assert: Paints the pixel in a bright colour if the condition is false.
HW_PERFORMANCE: 1 on a fast machine, and 0 on a phone.
[godot godot3]
fragment: Godot calls this for each pixel, to set COLOR.
vertex: Godot calls this for each corner, to move VERTEX.
light: Godot calls this for each pixel and each light, to set LIGHT.
shader_type canvas_item: A 2D shader starts with `shader_type canvas_item;`.
render_mode: Lists how the result is blended and lit.
group_uniforms: Starts a group of uniforms in the inspector.
instance: A uniform that each node has its own value of.
global: A uniform that the project's settings give.
COLOR: The colour to draw. In Godot 4 it starts as the texture's colour times the node's.
UV: The place in the texture, from (0, 0) at its top left to (1, 1).
TIME: Seconds since the game started. It goes back to 0 after an hour.
TEXTURE: The node's picture.
TEXTURE_PIXEL_SIZE: The size of one of TEXTURE's texels, in UV.
SCREEN_UV: The place on the screen, from 0 to 1.
SCREEN_PIXEL_SIZE: The size of one of the screen's pixels, in SCREEN_UV.
SCREEN_TEXTURE: In Godot 3, what is drawn behind. Godot 4 has hint_screen_texture instead.
FRAGCOORD: The pixel's centre, in pixels of the screen.
VERTEX: In vertex(), the corner in the node's pixels. In fragment(), the place on the screen.
PI: Half a turn, in radians.
TAU: A whole turn, in radians.
E: The base of the natural logarithm.
NORMAL: The direction that the surface faces, for lights.
NORMAL_MAP NORMALMAP: A colour from a normal map, which takes the place of NORMAL.
NORMAL_MAP_DEPTH NORMALMAP_DEPTH: How strongly the normal map tilts the surface.
NORMAL_TEXTURE: The node's normal map.
SPECULAR_SHININESS: The colour of highlights, with their tightness in alpha.
SPECULAR_SHININESS_TEXTURE: The node's map of highlights.
MODULATE: In Godot 3, the node's tint. A shader that uses it must apply it.
REGION_RECT: The part of the texture that is drawn: its x, y, width and height, in UV.
AT_LIGHT_PASS: Whether this pass draws a light. In Godot 4 it is always false.
VERTEX_ID INSTANCE_ID: The number of the corner, or of the instance.
INSTANCE_CUSTOM CUSTOM0 CUSTOM1: Four numbers that a particle, an instance or a mesh passes on.
POINT_SIZE POINT_COORD: For drawing points: their size, or the place within one.
MODEL_MATRIX WORLD_MATRIX: From the node's pixels to the world's. The second name is Godot 3's.
CANVAS_MATRIX: From the world to the viewport's pixels.
SCREEN_MATRIX PROJECTION_MATRIX: From pixels to the range -1 to 1. The second name is Godot 3's.
EXTRA_MATRIX: In Godot 3, the transform that drawing commands add.
LIGHT: In light(), the colour that this light adds.
LIGHT_VERTEX SHADOW_VERTEX: The place at which the pixel is lit, or shadowed.
LIGHT_COLOR LIGHT_ENERGY: In light(), the light's colour, or its strength.
LIGHT_POSITION LIGHT_DIRECTION LIGHT_VEC LIGHT_HEIGHT: In light(), where the light is.
LIGHT_IS_DIRECTIONAL: In light(), whether the light comes from far away, like the sun.
LIGHT_UV: In Godot 3's light(), the place in the light's texture.
SHADOW_*: In light(), changes the shadow's colour or its place.
texture_sdf: The distance from this place to the nearest occluder.
texture_sdf_normal: The direction in which that distance grows.
sdf_to_screen_uv screen_uv_to_sdf: Converts between SCREEN_UV and the distance field's places.
textureGather: One channel of each of the four texels around uv.
CURRENT_RENDERER RENDERER_*: For `#if CURRENT_RENDERER == RENDERER_MOBILE` and its like.
source_color: The uniform is a colour, so it gets a colour picker.
hint_range: Gives the uniform a slider: hint_range(low, high) or hint_range(low, high, step).
hint_enum: Gives an int a menu, as in hint_enum("Off", "On").
hint_screen_texture: The sampler reads what is drawn behind.
hint_default_*: What the sampler reads when it has no picture.
hint_*: Says what kind of data the sampler's picture holds.
color_conversion_disabled: The colour reaches the shader as it was picked, with no conversion.
instance_index: Chooses the slot of an instance uniform.
filter_nearest*: The sampler reads the nearest texel, which keeps pixel art sharp.
filter_linear*: The sampler blends neighbouring texels.
repeat_enable repeat_disable: Whether the picture tiles outside 0 to 1.
blend_*: How the result is combined with what is behind it.
unshaded light_only: Lights are ignored, or only what they light is drawn.
skip_vertex_transform world_vertex_coords: Changes the space that VERTEX is in.
[love]
effect: LÖVE calls this for each pixel, to get its colour.
position: LÖVE calls this for each corner, to get its place.
Texel: The image's colour at uv, which runs from (0, 0) at its top left to (1, 1).
number: LÖVE's word for float.
extern: LÖVE's word for uniform: a value that the game gives with shader:send.
Image ArrayImage CubeImage VolumeImage: A texture that the shader reads with Texel.
texture2DArray: Reads one layer of an ArrayImage.
MainTex: The image that is being drawn.
love_ScreenSize: x and y are the width and height of the canvas, in pixels.
love_PixelCoord: The pixel's centre, in pixels from the top left.
love_PixelColor love_Canvases: What `void effect()` draws to the canvas, or to each of several.
love_MaxCanvases: How many canvases can be drawn to at once.
love_Position: Where the corner goes.
love_VertexID love_InstanceID: The number of the corner, or of the instance.
ConstantColor: The colour from love.graphics.setColor.
Varying*: The texture coordinates or the colour, as the vertex stage passed them on.
Vertex*: In the vertex stage, the corner's own place, texture coordinates or colour.
TransformMatrix ViewSpaceFromLocal: The transform of love.graphics.translate and its like.
ProjectionMatrix ClipSpaceFromView: From the canvas's pixels to the range -1 to 1.
TransformProjectionMatrix ClipSpaceFromLocal: The transform, followed by the projection.
NormalMatrix ViewNormalFromLocal: The transform for normals.
gammaToLinear*: Turns an sRGB colour into linear light.
linearToGamma*: Turns linear light into an sRGB colour.
gammaCorrectColor* unGammaCorrectColor*: Converts a colour only if the game is gamma-correct.
PIXEL: Defined while the pixel stage is compiled, as VERTEX is for the other.
LOVE_HIGHP_OR_MEDIUMP: The best precision that the device has.
[gamemaker]
gm_BaseTexture: The texture page of the sprite or surface that is being drawn.
v_vTexcoord: The place in the texture, from (0, 0) at its top left to (1, 1).
v_vColour: The blend colour and alpha that it is drawn with.
gm_Matrices MATRIX_* MATRICES_MAX: gm_Matrices holds the transforms, and MATRIX_ names index it.
gm_pTime: In a filter layer, the time in seconds.
gm_pSurface*: In a filter layer, the surface's size in pixels, or one over that.
gm_pCamOffset: In a filter layer, where the camera is.
gm_pPreMultiplyAlpha: In a filter layer, whether to multiply colours by their alpha.
DoAlphaTest gm_Alpha*: The alpha test, which drops faint pixels. It is off when a game starts.
DoFog CalcFogFactor gm_Fog* gm_RcpFogRange gm_PS_* gm_VS_*: Fog, which is off when a game starts.
DoLighting gm_Light* gm_AmbientColour MAX_VS_LIGHTS: Lighting, which is off when a game starts.
_YY_GLSLES_: Defined where GameMaker compiles GLSL ES.
LOWPREC: Low precision, where the device has it.
[postprocessing]
mainImage: The library calls this for each pixel, to change its colour.
mainUv: The library calls this first, to change where the pixel is read from.
inputBuffer: The picture before this effect.
depthBuffer readDepth: The scene's depth, from 0 at the near plane to 1 at the far one.
getViewZ: Turns a depth into a distance along the camera's z axis.
cameraNear cameraFar: The distances between which the camera sees.
PERSPECTIVE_CAMERA: Defined if the camera has perspective.
aspect: The picture's width divided by its height.
texelSize: The size of one pixel, in uv.
RGBToHCV RGBToHSL: Turns a colour into its hue and two measures of its strength.
HueToRGB HSLToRGB: Turns a hue, or hue, saturation and lightness, into a colour.
packFloatToRGBA unpackRGBAToFloat: Stores a number from 0 to 1 in four bytes, or reads it back.
[threejs postprocessing]
vUv: The place on the surface, from (0, 0) at its bottom left to (1, 1).
tDiffuse: In a ShaderPass, the picture before this pass.
pc_fragColor: The colour to draw, which gl_FragColor stands for.
viewMatrix: From the world's space to the camera's.
cameraPosition: Where the camera is in the world.
isOrthographic: Whether the camera has no perspective.
luminance linearToRelativeLuminance: How bright a linear colour looks.
transposeMat3: The matrix with its rows and columns swapped.
toneMappingExposure: The factor that tone mapping applies first.
LinearToneMapping Reinhard* Cineon* ACES* AgX* Neutral* Custom*: Maps bright light into 0 to 1.
LinearTransferOETF: Leaves a linear colour as it is.
sRGBTransferEOTF sRGBToLinear GammaToLinear: Turns an encoded colour into linear light.
sRGBTransferOETF LinearTosRGB LinearToGamma: Encodes linear light for the screen.
linearToOutputTexel: Encodes linear light in the renderer's output colour space.
[pixi]
vTextureCoord: The place in the input texture, from its top left.
uTexture uSampler: The picture to filter, with its colours multiplied by their alpha.
finalColor: The colour to draw, multiplied by its alpha.
uInputSize inputSize uInputPixel inputPixel: The input texture's size, and then one over that.
uInputClamp inputClamp filterClamp: The least and greatest coordinates that hold the picture.
uOutputFrame outputFrame uGlobalFrame: The filtered area's x, y, width and height, in pixels.
filterArea: The input texture's size, and then the area's offset.
uOutputTexture: The output's width and height, and the direction of its y axis.
uDimensions dimensions: The filtered area's size, in pixels.
projectionMatrix: From pixels to the range -1 to 1.
[p5]
vTexCoord: The place on the canvas, from 0 to 1.
tex0: In a filter, the canvas as it was before.
[isf]
TIME: Seconds since the start.
TIMEDELTA: Seconds since the frame before.
FRAMEINDEX: The frame's number, from 0.
DATE: The year, the month, the day, and seconds since midnight.
RENDERSIZE: The width and height of this pass, in pixels.
PASSINDEX: Which of the header's passes is being drawn, from 0.
isf_FragNormCoord vv_FragNormCoord: The pixel's place, from (0, 0) at the bottom left to (1, 1).
isf_FragCoord: The pixel's place, in whole pixels.
isf_vertShaderInit vv_vertShaderInit: A vertex shader calls this first, to place its corner.
IMG_SIZE: The image's width and height, in pixels.
IMG_NORM_PIXEL: The image's colour at a place that runs from 0 to 1.
IMG_PIXEL: The image's colour at a place in pixels.
IMG_THIS_*: The image's colour at the pixel that is being drawn.
[transition]
transition: The host calls this for each pixel, to get its colour.
progress: How far the transition has gone, from 0 to 1.
ratio: The picture's width divided by its height.
getFromColor from: The picture that is leaving.
getToColor to: The picture that is arriving.
[twigl]
FC: The pixel's centre, in pixels from the bottom left.
r: The picture's width and height, in pixels.
t: Seconds since the start.
m mouse: The pointer, from 0 to 1.
f frame: The frame's number.
s sound: How loud the sound is.
o o0 o1: The colour to draw.
b b0 b1: What was drawn in the frame before.
PI PI2: Half a turn, or a whole one, in radians.
F4: A constant of simplex noise in four dimensions.
snoise*: Smooth simplex noise, from about -1 to 1.
fsnoise*: A quick random number from 0 to 1 for each place.
hsv: A colour from its hue, saturation and value, each from 0 to 1.
rotate2D rotate3D: A matrix that turns by an angle in radians.
[bonzomatic]
fGlobalTime: Seconds since the start.
fFrameTime: How long a frame lasts, in seconds.
v2Resolution: The picture's width and height, in pixels.
texFFT: The music's spectrum, with the bass at 0.
texFFTSmoothed: The music's spectrum, smoothed over time.
texFFTIntegrated: The sum of the music's spectrum so far, which only grows.
texPreviousFrame: What was drawn in the frame before.
[kodelife]
spectrum: How loud the bass, the middle and the treble are.
prevFrame: What was drawn in the frame before.
[*]
main: This runs once for each pixel.
u_time uTime time: Seconds since the start.
u_resolution uResolution resolution: The picture's width and height, in pixels.
u_mouse: The pointer, in pixels from the bottom left.
u_buffer* u_doubleBuffer*: What the pass with that number drew.
)";

bool is_listed(std::string_view name, std::string_view list) {
  for (std::size_t start = 0; start < list.size();) {
    const std::string_view word = list.substr(start, list.find(' ', start) - start);
    if (word.ends_with('*') ? name.starts_with(word.substr(0, word.size() - 1)) : name == word)
      return true;
    start += word.size() + 1;
  }
  return false;
}

}  // namespace

std::string host_help(std::string_view host, std::string_view name) {
  static const std::vector<std::string_view> lines = split_lines(trimmed(host_lines));
  bool applies = false;
  for (const std::string_view line : lines) {
    if (line.starts_with('[')) {
      applies = is_listed(host, line.substr(1, line.size() - 2));
    } else if (applies && is_listed(name, line.substr(0, line.find(':')))) {
      return std::string(line.substr(line.find(':') + 2));
    }
  }
  return {};
}

}  // namespace whorl::writing
