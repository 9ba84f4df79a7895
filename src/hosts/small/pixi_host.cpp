// A PixiJS filter, of version 4 to 8, on a sprite that fills the frame.

#include "hosts/table.h"

namespace whorl::hosts {
namespace {

Match recognise_pixi(Candidate& candidate) {
  if (candidate.mentions({"uInputSize", "uInputClamp", "uInputPixel", "uOutputFrame"})) {
    return Match::own_names;
  }
  if (!candidate.mentions({"vTextureCoord"})) return Match::none;
  if (candidate.mentions(
          {"inputSize", "inputClamp", "inputPixel", "outputFrame", "filterArea", "filterClamp"})) {
    return Match::own_names;
  }
  // Other pages have the same names, and a vertex shader with 3D matrices.
  const glsl::SourceFile* vertex = candidate.vertex_file();
  const bool has_own_vertex = vertex != nullptr && !glsl::mentions(vertex->tokens, "mat3");
  return !has_own_vertex && candidate.mentions({"uSampler", "uTexture", "finalColor"})
             ? Match::usual_names
             : Match::none;
}

/// Filters leave `${NAME}` or `%NAME%` in their text for their JavaScript to fill in. These become
/// plain names, which the user can define as macros.
void name_placeholders(glsl::Tokens& tokens, Reader& /*reader*/) {
  glsl::Tokens result;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto at = [&](std::size_t ahead) { return glsl::token_at(tokens, i + ahead); };
    const bool in_braces = at(0).is("$") && at(1).is("{") && at(3).is("}");
    const bool in_percents = at(0).is("%") && at(2).is("%") && !at(1).follows_space &&
                             !at(2).follows_space && at(3).is_any({";", ")", ",", "]"});
    glsl::Token& token = result.emplace_back(tokens[i]);
    if (!in_braces && !in_percents) continue;
    token.text = at(in_braces ? 2 : 1).text;
    token.kind = glsl::Token::Kind::word;
    i += in_braces ? 3 : 2;
  }
  tokens = std::move(result);
}

HostTable pixi_table(Candidate& candidate) {
  constexpr auto size = "width, height, 1 / width, 1 / height";
  constexpr auto frame = "0, 0, width, height";
  constexpr auto clamp = "0.5 / width, 0.5 / height, 1 - 0.5 / width, 1 - 0.5 / height";
  constexpr auto unit = "vec4(whorl_corner.x, 1.0 - whorl_corner.y, 0.0, 1.0)";
  HostTable table = {
      .setup = {.rewrite = name_placeholders},
      .quad = {.fragment_builtins = {{"finalColor", "out vec4 finalColor;"}},
               .top_down = true,
               .attributes = {{"aPosition", unit}},
               .premultiplied = true},
      .uniforms = {{"uInputSize", size},
                   {"inputSize", size},
                   {"uInputPixel", size},
                   {"inputPixel", size},
                   {"uInputClamp", clamp},
                   {"inputClamp", clamp},
                   {"filterClamp", clamp},
                   {"uOutputFrame", frame},
                   {"outputFrame", frame},
                   {"uGlobalFrame", frame},
                   {"filterArea", "width, height, 0, 0"},
                   {"uOutputTexture", "width, height, -1, 0"},
                   {"uDimensions", "width, height"},
                   {"dimensions", "width, height"},
                   {"projectionMatrix", "2 / width, 0, 0, 0, -2 / height, 0, -1, 1, 1"}},
      .textures = {.flip = false, .premultiplied = true},
      .picture_samplers = {"uTexture", "uSampler"}};
  // Before version 5, the corners were given in pixels.
  if (candidate.mentions({"outputFrame"})) table.quad.attributes["aVertexPosition"] = unit;
  return table;
}

}  // namespace

Host pixi_host() {
  return {.name = "pixi",
          .family = "webgl",
          .aliases = {"pixijs"},
          .recognise = recognise_pixi,
          .load = [](Candidate& candidate, PassGraph& graph) {
            load_table(pixi_table(candidate), candidate, graph);
          }};
}

}  // namespace whorl::hosts
