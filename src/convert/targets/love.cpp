// One Lua module, with the shaders as strings in it.

#include <fmt/core.h>

#include "base/text.h"
#include "convert/targets/script.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

constexpr std::string_view lua_words =
    "and break do else elseif end false for function goto if in local nil not or repeat return "
    "then "
    "true until while";

constexpr std::string_view love_words = R"(
effect effects position number Image ArrayImage CubeImage VolumeImage DepthImage Texel VideoTexel
MainTex PIXEL VERTEX VaryingTexCoord VaryingColor ConstantColor TransformMatrix ProjectionMatrix
TransformProjectionMatrix NormalMatrix ViewSpaceFromLocal ClipSpaceFromView ClipSpaceFromLocal
ViewNormalFromLocal gammaToLinear linearToGamma gammaCorrectColor unGammaCorrectColor
gammaToLinearFast linearToGammaFast gammaToLinearPrecise linearToGammaPrecise draw_color
draw_texture draw_uv draw_pixel)";

/// LÖVE looks for its entry points with a text match that also sees comments.
std::string hide_false_entry_points(std::string_view code) {
  std::string text;
  for (const std::string_view line : split_lines(code)) {
    const std::size_t comment = std::min(line.find("//"), line.size());
    text += fmt::format("{}{}\n", line.substr(0, comment),
                        replaced(replaced(line.substr(comment), "vec4 position", "vec4 - position"),
                                 "void effect", "void - effect"));
  }
  return text;
}

Port write_love(const Effect& effect) {
  constexpr TableSyntax lua = {
      .assign = " = ", .list_start = "{ ", .list_end = " }", .comment = "--"};
  Port port = {
      .files = picture_files(effect), .instructions = effect.name + ".lua", .host = "love"};
  Filling filling = common_filling(effect);
  std::string& shaders = filling.texts["shaders"];
  for (const Stage& stage : effect.stages) {
    const std::string code = "#pragma language glsl3\n" + hide_false_entry_points(stage.code);
    port.shaders.push_back(stage_stem(effect, stage) + ".glsl");
    port.parts[port.shaders.back()] = code;
    shaders += fmt::format("\npasses[{}].shader = [==[\n{}]==]\n", port.shaders.size(), code);
  }
  filling.texts["parameters"] = parameter_table(effect, lua, [](const std::string& name) {
    return is_listed(name, lua_words) ? fmt::format("[\"{}\"]", name) : name;
  });
  filling.texts["pictures"] =
      picture_table(effect, lua, [](const Texture& one) { return in_quotes(one.file); });
  filling.texts["passes"] = pass_table(effect, effect.stages, lua, {});
  port.files[port.instructions] = fill_template("love.lua", filling);
  return port;
}

}  // namespace

Engine love_engine() {
  const Frame frame = {
      .preamble = "#ifdef GL_ES\nprecision highp float;\nprecision highp int;\n#endif\n",
      .entry =
          "mediump vec4 effect(mediump vec4 draw_color, Image draw_texture, mediump vec2 draw_uv, "
          "mediump vec2 draw_pixel)",
      .result = "return"};
  return {{.name = "LÖVE",
           .language = Language::glsl330,
           .reserved = love_words,
           .picture_frame = frame,
           .buffer_frame = frame,
           .place = "draw_uv",
           .top_down = true,
           // It is 1 on a canvas, whose rows run downwards, and -1 on the screen.
           .derivative_sign = "(-love_ScreenSize.z)"},
          write_love};
}

}  // namespace whorl::convert
