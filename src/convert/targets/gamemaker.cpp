// A shader pair for each stage, sprites, and a GML function that draws them.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "convert/targets/script.h"
#include "convert/words.h"
#include "media/stills.h"

namespace whorl::convert {
namespace {

constexpr std::string_view gamemaker_words = R"(
v_vTexcoord v_vColour v_vPosition u_origin DoAlphaTest DoFog DoLighting CalcFogFactor LOWPREC
MATRIX_VIEW MATRIX_PROJECTION MATRIX_WORLD MATRIX_WORLD_VIEW MATRIX_WORLD_VIEW_PROJECTION MATRICES_MAX
MAX_VS_LIGHTS)";

/// A struct's field cannot have one of these names unless it is in quotes.
constexpr std::string_view gml_words = R"(
all and begin catch constructor delete div end exit finally function global globalvar infinity new
noone not or other pi repeat self then throw try undefined until var with xor id)";

constexpr const char* gamemaker_preamble = R"(precision highp float;
precision highp int;

varying vec2 v_vTexcoord;
varying vec4 v_vColour;
varying vec2 v_vPosition;
uniform vec2 u_origin; // = vec2(0.0, 0.0) the top left of the rectangle, in the room
)";

std::string black_png() {
  media::Image image({1, 1});
  std::ranges::copy(std::array<std::uint8_t, 4>{0, 0, 0, 255}, image.row(0));
  const media::Bytes png = media::encode_png(image, true, {});
  return {png.begin(), png.end()};
}

Port write_gamemaker(const Effect& effect) {
  constexpr TableSyntax gml = {.margin = "    "};
  const auto shader_of = [&](const Stage& stage) {
    return "shd_" + identifier_from(stage_stem(effect, stage));
  };
  const auto sprite_of = [](const Texture& one) {
    return one.file.empty() ? "spr_black" : replaced(one.file, ".png", "");
  };
  Port port = {.files = picture_files(effect),
               .instructions = "draw_" + effect.identifier + ".gml",
               .host = "gamemaker"};
  if (effect.has(Texture::Kind::unbound)) port.files["spr_black.png"] = black_png();
  Filling filling = common_filling(effect);
  std::string& steps = filling.texts["steps"];
  for (const auto& [file, content] : port.files) {
    steps += fmt::format("// - Import {} as the sprite {}, and tick Separate Texture Page.\n", file,
                         replaced(file, ".png", ""));
  }
  for (const Stage& stage : effect.stages) {
    steps += fmt::format("// - Make a shader called {0}, and paste in {0}.vsh and {0}.fsh.\n",
                         shader_of(stage));
    port.files[port.shaders.emplace_back(shader_of(stage) + ".fsh")] = stage.code;
    port.files[shader_of(stage) + ".vsh"] = fill_template("gamemaker.vsh", {});
  }
  filling.texts["parameters"] = parameter_table(effect, gml, [](const std::string& name) {
    return is_listed(name, gml_words) ? in_quotes(name) : name;
  });
  filling.texts["pictures"] = picture_table(effect, gml, sprite_of);
  filling.texts["passes"] = pass_table(
      effect, effect.stages, gml, [&](const Stage& stage) { return "shader: " + shader_of(stage); },
      true);
  port.files[port.instructions] = fill_template("gamemaker.gml", filling);
  return port;
}

}  // namespace

Engine gamemaker_engine() {
  const Frame frame = {gamemaker_preamble, "void main()", "gl_FragColor ="};
  return {{.name = "GameMaker",
           .language = Language::es100,
           .reserved = gamemaker_words,
           .picture_frame = frame,
           .buffer_frame = frame,
           .place = "(v_vPosition - u_origin)",
           .place_unit = PlaceUnit::pixels,
           .top_down = true,
           .derivative_sign = "-1",
           .has_mipmaps = false,
           .has_buffer_mipmaps = false,
           .has_mirror = false,
           .has_whole_uniforms = false,
           .has_pages = true},
          write_gamemaker};
}

}  // namespace whorl::convert
