// One page that holds everything, and a three.js module. Both play the effect with player.js.

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "convert/stage_uniforms.h"
#include "convert/targets/script.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// What a ShaderMaterial puts before a fragment shader.
constexpr std::string_view three_words = R"(
vUv viewMatrix cameraPosition isOrthographic pc_fragColor linearToOutputTexel luminance toneMapping
toneMappingExposure LinearTransferOETF sRGBTransferEOTF sRGBTransferOETF saturate LinearToneMapping
ReinhardToneMapping CineonToneMapping ACESFilmicToneMapping AgXToneMapping NeutralToneMapping
CustomToneMapping RRTAndODTFit OPAQUE SHADER_TYPE SHADER_NAME HIGH_PRECISION TONE_MAPPING DOUBLE_SIDED)";

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < group.size() ? group[i] & 0xFF : 0);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string slider_table(const Effect& effect) {
  std::string text;
  for (const Control& control : effect.controls) {
    const auto [low, high] = slider_range(control);
    text += fmt::format("  {{ name: \"{}\", kind: \"{}\", range: [{}, {}], description: {} }},\n",
                        control.name, control.about.is_color ? "color" : glsl_name(control.type),
                        low, high, in_quotes(range_and_description(control)));
  }
  return text;
}

Port write_web(const Effect& effect) {
  Port port = {
      .instructions = effect.name + ".html", .host = "webgl", .parts = picture_files(effect)};
  Filling filling = common_filling(effect);
  for (const Stage& stage : effect.stages) {
    port.parts[port.shaders.emplace_back(stage_stem(effect, stage) + ".frag")] =
        "#version 300 es\n" + stage.code;
    filling.texts["shaders"] +=
        fmt::format("\n<script type=\"x-shader/x-fragment\" id=\"{}-{}\">\n{}</script>\n",
                    stage.target ? "buffer" : "picture", stage.name, stage.code);
  }
  filling.texts["parameters"] = parameter_table(effect, {});
  filling.texts["controls"] = slider_table(effect);
  filling.texts["pictures"] =
      picture_table(effect, {}, [](const Texture& one) { return '"' + base64(one.png) + '"'; });
  filling.texts["passes"] = pass_table(effect, effect.stages, {}, [](const Stage& stage) {
    return fmt::format("shader: \"{}-{}\"", stage.target ? "buffer" : "picture", stage.name);
  });
  filling.texts["player"] = fill_template("player.js", filling);
  port.files[port.instructions] = fill_template("web.html", filling);
  return port;
}

Port write_threejs(const Effect& effect) {
  constexpr TableSyntax nested = {.margin = "    "};
  Port port = {
      .files = picture_files(effect), .instructions = effect.name + ".js", .host = "webgl"};
  for (const Stage& stage : effect.stages) {
    port.files[port.shaders.emplace_back(stage_stem(effect, stage) + ".frag")] = stage.code;
  }
  Filling filling = common_filling(effect);
  filling.texts["parameters"] = parameter_table(effect, nested);
  filling.texts["pictures"] =
      picture_table(effect, nested, [](const Texture& one) { return in_quotes(one.file); });
  filling.texts["passes"] = pass_table(effect, effect.stages, nested, [&](const Stage& stage) {
    std::vector<std::string> names;
    for (const std::string& name : stage.uniforms) {
      if (!std::ranges::contains(stage.inputs, name, &Input::sampler))
        names.push_back(in_quotes(name));
    }
    return fmt::format("shader: {},\n      uniforms: [{}]",
                       in_quotes(stage_stem(effect, stage) + ".frag"), joined(names));
  });
  filling.texts["player"] = indented(fill_template("player.js", filling), "  ");
  port.files[port.instructions] = fill_template("three.js", filling);
  port.files[effect.name + ".html"] = fill_template("three.html", filling);
  return port;
}

}  // namespace

Engine web_engine() {
  const Frame frame = {
      "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\nout vec4 "
      "out_color;\n",
      "void main()", "out_color ="};
  return {{.name = "WebGL",
           .reserved = "out_color",
           .picture_frame = frame,
           .buffer_frame = frame,
           .place = "gl_FragCoord.xy",
           .place_unit = PlaceUnit::centres,
           .fetches_zero_outside = true,
           .has_whole_uniforms = false},
          write_web};
}

Engine threejs_engine() {
  const Frame frame = {"varying vec2 vUv;\n", "void main()", "gl_FragColor ="};
  return {{.name = "three.js",
           .reserved = three_words,
           .picture_frame = frame,
           .buffer_frame = frame,
           .place = "vUv",
           .fetches_zero_outside = true},
          write_threejs};
}

}  // namespace whorl::convert
