#include "writing/templates.h"

#include "effects/files.h"

namespace whorl::writing {
namespace {

constexpr Template shadertoy_template = {
    "shadertoy", "Shadertoy", "The Image tab of a Shadertoy, or one of its buffers.", ".glsl",
    R"(// loop = 2.0

// This runs once for every pixel. fragCoord is its place, in pixels from the bottom left.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  // (0, 0) is the middle of the picture, and 1 is its top.
  vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  float wave = 0.5 + 0.5 * sin(12.0 * length(p) - 3.14159265 * iTime);
  fragColor = vec4(wave * vec3(0.2, 0.7, 1.0), 1.0);
}
)"};

constexpr Template godot_template = {
    "godot", "Godot 4", "A canvas_item shader, for a sprite or a ColorRect.", ".gdshader",
    R"(// loop = 2.0
shader_type canvas_item;

uniform vec4 tint : source_color = vec4(0.3, 0.7, 1.0, 1.0);
uniform float rings : hint_range(1.0, 10.0) = 4.0;

// This runs once for every pixel. COLOR starts as the sprite's own colour there.
void fragment() {
	float wave = 0.5 + 0.5 * sin(TAU * (rings * distance(UV, vec2(0.5)) - TIME / 2.0));
	COLOR *= vec4(tint.rgb * wave, tint.a);
}
)"};

constexpr Template godot3_template = {
    "godot3", "Godot 3", "A canvas_item shader, with Godot 3's names and hints.", ".shader",
    R"(// loop = 2.0
shader_type canvas_item;

uniform vec4 tint : hint_color = vec4(0.3, 0.7, 1.0, 1.0);
uniform float rings : hint_range(1.0, 10.0) = 4.0;

// This runs once for every pixel. TEXTURE is the sprite's picture.
void fragment() {
	float wave = 0.5 + 0.5 * sin(6.2831853 * (rings * distance(UV, vec2(0.5)) - TIME / 2.0));
	COLOR = texture(TEXTURE, UV) * vec4(tint.rgb * wave, tint.a);
}
)"};

constexpr Template love_template = {"love", "LÖVE", "A pixel shader, for love.graphics.newShader.",
                                    ".glsl",
                                    R"(// loop = 2.0

// A game sends these with shader:send.
extern number time;
extern vec3 tint; // = vec3(1.0, 0.4, 0.7)

// This runs once for every pixel of the image that is drawn. uv runs from 0 to 1 across it.
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  number wave = 0.5 + 0.5 * sin(25.0 * distance(uv, vec2(0.5)) - 3.14159265 * time);
  return color * Texel(image, uv) * vec4(tint * wave, 1.0);
}
)"};

constexpr Template gamemaker_template = {
    "gamemaker", "GameMaker", "A fragment shader, for GameMaker's usual vertex shader.", ".fsh",
    R"(// loop = 2.0
varying vec2 v_vTexcoord; // (0, 0) at the top left, (1, 1) at the bottom right
varying vec4 v_vColour;

// A game sets these with shader_set_uniform_f.
uniform float u_time;
uniform vec3 tint; // = vec3(0.4, 1.0, 0.5)

// This runs once for every pixel. texture2D(gm_BaseTexture, v_vTexcoord) reads the sprite.
void main() {
  float wave = 0.5 + 0.5 * sin(25.0 * distance(v_vTexcoord, vec2(0.5)) - 3.14159265 * u_time);
  gl_FragColor = v_vColour * vec4(tint * wave, 1.0);
}
)"};

constexpr Template threejs_template = {
    "threejs", "three.js", "The fragment shader of a ShaderMaterial.", ".frag", R"(// loop = 2.0
varying vec2 vUv; // (0, 0) at the bottom left, (1, 1) at the top right

// A page gives these in the material's uniforms.
uniform float uTime;
uniform vec3 tint; // = vec3(1.0, 0.7, 0.2)

// This runs once for every pixel.
void main() {
  float wave = 0.5 + 0.5 * sin(25.0 * distance(vUv, vec2(0.5)) - 3.14159265 * uTime);
  gl_FragColor = vec4(tint * wave, 1.0);
}
)"};

constexpr Template scene_template = {"scene", "Scene", "Shaders and pictures, stacked as layers.",
                                     ".toml",
                                     R"(# Layers are drawn in order, with the first at the back.
size = [512, 512]

[[layer]]
name = "background"
image = "@sea"
)"};

constexpr Template pixi_template = {
    "pixi", "PixiJS", "A filter for PixiJS 8, which changes a sprite's picture.", ".frag",
    R"(// loop = 2.0
in vec2 vTextureCoord;
out vec4 finalColor;

uniform sampler2D uTexture; // = @picture
uniform highp vec4 uInputSize;
uniform float uTime;
uniform float sway; // = 8.0 [0, 40] in pixels

// This runs once for every pixel. Its colours are multiplied by their alpha.
void main() {
  float shift = sway * sin(20.0 * vTextureCoord.y + 3.14159265 * uTime);
  finalColor = texture(uTexture, vTextureCoord + vec2(shift * uInputSize.z, 0.0));
}
)"};

constexpr Template p5_template = {
    "p5", "p5.js", "A filter for createFilterShader, which changes the canvas.", ".frag",
    R"(// loop = 2.0
precision highp float;
varying vec2 vTexCoord; // (0, 0) at the top left, (1, 1) at the bottom right
uniform sampler2D tex0; // = @picture

// A sketch gives these with setUniform.
uniform float time;
uniform float sway; // = 0.01 [0, 0.1] of the width

// This runs once for every pixel.
void main() {
  float shift = sway * sin(20.0 * vTexCoord.y + 3.14159265 * time);
  gl_FragColor = texture2D(tex0, vTexCoord + vec2(shift, 0.0));
}
)"};

constexpr Template postprocessing_template = {
    "postprocessing", "postprocessing", "An Effect of the postprocessing library for three.js.",
    ".frag", R"(// loop = 2.0
uniform vec3 glow; // = vec3(1.0, 0.3, 0.1)

// This runs once for every pixel. inputColor is the scene's colour there.
void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  float edge = smoothstep(0.3, 0.8, distance(uv, vec2(0.5)));
  float pulse = 0.6 + 0.4 * sin(PI * time);
  outputColor = mix(inputColor, vec4(glow, 1.0), edge * pulse);
}
)"};

constexpr Template isf_template = {
    "isf", "ISF", "The Interactive Shader Format of VDMX and other video tools.", ".fs", R"(/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Rings that travel outward",
  "INPUTS": [
    {"NAME": "rings", "TYPE": "float", "DEFAULT": 4, "MIN": 1, "MAX": 10},
    {"NAME": "tint", "TYPE": "color", "DEFAULT": [0.7, 0.4, 1, 1]}
  ]
}*/

// This runs once for every pixel. Each of the inputs above is a uniform.
void main() {
  float away = distance(isf_FragNormCoord, vec2(0.5));
  float wave = 0.5 + 0.5 * sin(6.2831853 * (rings * away - TIME / 2.0));
  gl_FragColor = vec4(tint.rgb * wave, tint.a);
}
)"};

constexpr Template transition_template = {"transition", "gl-transitions",
                                          "A transition from one picture to another.", ".glsl",
                                          R"(uniform float softness; // = 0.2

// This runs once for every pixel, while progress goes from 0 to 1.
vec4 transition(vec2 uv) {
  float edge = progress * (1.0 + softness);
  return mix(getToColor(uv), getFromColor(uv), smoothstep(edge - softness, edge, uv.x));
}
)"};

constexpr Template glslviewer_template = {
    "glslviewer", "glslViewer", "A shader with a buffer that remembers the frame before.", ".frag",
    R"(#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;
uniform sampler2D u_doubleBuffer0;

// The file is drawn twice for each frame: into the buffer, and then as the picture.
void main() {
  vec2 uv = gl_FragCoord.xy / u_resolution;
  float trail = texture2D(u_doubleBuffer0, uv).r;
#ifdef DOUBLE_BUFFER_0
  vec2 spot = 0.5 + 0.3 * vec2(cos(3.0 * u_time), sin(4.0 * u_time));
  trail = max(0.97 * trail, 1.0 - smoothstep(0.04, 0.06, distance(uv, spot)));
  gl_FragColor = vec4(trail);
#else
  gl_FragColor = vec4(trail * vec3(1.0, 0.8, 0.3), 1.0);
#endif
}
)"};

constexpr Template sandbox_template = {"sandbox", "GLSL Sandbox", "An effect for GLSL Sandbox.",
                                       ".frag", R"(precision highp float;

uniform float time;
varying vec2 surfacePosition; // (0, 0) in the middle of the picture

// This runs once for every pixel.
void main() {
  float wave = 0.5 + 0.5 * sin(25.0 * length(surfacePosition) - 3.0 * time);
  gl_FragColor = vec4(wave * vec3(0.2, 1.0, 0.8), 1.0);
}
)"};

constexpr Template twigl_template = {
    "twigl", "twigl", "Only the body of main, as in twigl's geekest mode.", ".frag",
    R"(// FC is the pixel's place, r the picture's size, t the time, and o the colour to draw.
vec2 p = (2. * FC.xy - r) / r.y;
o.rgb = hsv(length(p) - t / 4., .7, 1.);
)"};

constexpr Template ghostty_template = {
    "ghostty", "Ghostty", "A custom shader for the terminal, which follows its cursor.", ".glsl",
    R"(// This runs once for every pixel. iChannel0 is the terminal's picture.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 cursor = iCurrentCursor.xy + vec2(0.5, -0.5) * iCurrentCursor.zw;
  float glow = exp(-distance(fragCoord, cursor) / 40.0 - 2.0 * (iTime - iTimeCursorChange));
  fragColor = texture(iChannel0, fragCoord / iResolution.xy);
  fragColor.rgb += glow * iCurrentCursorColor.rgb;
}
)"};

constexpr Template bonzomatic_template = {
    "bonzomatic", "Bonzomatic", "A shader for live coding, which hears the music.", ".glsl",
    R"(#version 410 core

uniform float fGlobalTime;
uniform vec2 v2Resolution;
uniform sampler1D texFFTSmoothed;

layout(location = 0) out vec4 out_color;

// This runs once for every pixel.
void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - v2Resolution) / v2Resolution.y;
  float bass = texture(texFFTSmoothed, 0.01).r;
  float wave = 0.5 + 0.5 * sin(12.0 * length(p) - 3.0 * fGlobalTime);
  out_color = vec4(wave * vec3(1.0, 0.3 + bass, 0.3), 1.0);
}
)"};

constexpr Template kodelife_template = {"kodelife", "KodeLife",
                                        "A fragment stage for KodeLife's default project.", ".glsl",
                                        R"(#version 150

uniform float time;
uniform vec2 resolution;
uniform vec3 spectrum;
uniform sampler2D prevFrame;

out vec4 fragColor;

// This runs once for every pixel.
void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float wave = 0.5 + 0.5 * sin(12.0 * length(p) - 3.0 * time);
  fragColor = vec4(wave * (vec3(0.4, 0.4, 1.0) + spectrum), 1.0);
}
)"};

constexpr Template vscode_template = {"vscode", "VS Code Shader Toy",
                                      "For the Shader Toy extension, with a slider.", ".glsl",
                                      R"(#iUniform float rings = 12.0 in {1.0, 40.0}

// This runs once for every pixel. #iChannel0 "file.png" would give it a picture.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  float wave = 0.5 + 0.5 * sin(rings * length(p) - 3.0 * iTime);
  fragColor = vec4(wave * vec3(0.1, 0.5, 0.9), 1.0);
}
)"};

}  // namespace

std::vector<Template> all_templates() {
  return {{"webgl", "Plain GLSL", "For glslCanvas or any WebGL page, and for any engine by export.",
           ".frag", effects::find_file("blank.frag").value()},
          scene_template,
          shadertoy_template,
          godot_template,
          godot3_template,
          love_template,
          gamemaker_template,
          threejs_template,
          pixi_template,
          p5_template,
          postprocessing_template,
          isf_template,
          transition_template,
          glslviewer_template,
          sandbox_template,
          twigl_template,
          ghostty_template,
          bonzomatic_template,
          kodelife_template,
          vscode_template};
}

}  // namespace whorl::writing
