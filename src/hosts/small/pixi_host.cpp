// A PixiJS filter, of version 4 to 8, on a sprite that fills the frame.

#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "glsl/limits.h"
#include "hosts/table.h"

namespace whorl::hosts {
namespace {

Match recognise_pixi(Candidate& candidate) {
  if (!candidate.mentions({"vTextureCoord", "finalColor"}) || candidate.mentions({"vUv"}))
    return Match::none;
  if (candidate.mentions({"uInputSize", "uInputClamp", "uInputPixel", "uOutputFrame"}))
    return Match::own_names;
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

/// The length of the `${NAME}` or `%NAME%` that starts at `i`, or 0.
std::size_t placeholder_length(const glsl::Tokens& tokens, std::size_t i) {
  const auto at = [&](std::size_t ahead) { return glsl::token_at(tokens, i + ahead); };
  if (at(0).is("$") && at(1).is("{") && at(3).is("}")) return 4;
  const bool in_percents = at(0).is("%") && at(2).is("%") && !at(1).follows_space &&
                           !at(2).follows_space && at(3).is_any({";", ")", ",", "]"});
  return in_percents ? 3 : 0;
}

/// What a filter's JavaScript would put in: the user's definition, or else the file with that name.
glsl::Tokens placeholder_text(const glsl::Token& name, Reader& reader) {
  const std::string start = std::string(name.text) + "=";
  for (const std::string& definition : reader.options().defines) {
    if (!definition.starts_with(start)) continue;
    return reader.sources()->generate(definition.substr(start.size()), name.place);
  }
  if (reader.input().file) {
    const std::string file = lower_case(name.text) + reader.input().ending;
    if (const glsl::SourceFile* found = reader.find_file(file, name.place)) return found->tokens;
  }
  throw Failure(Code::shader_error, fmt::format("the filter's JavaScript fills in '{}'", name.text),
                reader.sources()->blame(name.place))
      .with({OptionId::defines, start + "VALUE", "to fill it in"});
}

void fill_placeholders(glsl::Tokens& tokens, Reader& reader) {
  glsl::Tokens result;
  std::map<std::string_view, glsl::Tokens> filled;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::size_t length = placeholder_length(tokens, i);
    if (length == 0 || result.size() > glsl::limits::expanded_tokens) {
      result.push_back(tokens[i]);
      continue;
    }
    const glsl::Token& name = tokens[i + length - 2];
    if (!filled.contains(name.text)) filled[name.text] = placeholder_text(name, reader);
    const std::size_t first = result.size();
    glsl::append(result, filled[name.text]);
    if (first < result.size()) result[first].starts_line = tokens[i].starts_line;
    i += length - 1;
  }
  // In `const int N = ${N};`, the constant's name is not the macro.
  for (glsl::Token& token : result) token.frozen = filled.contains(token.text);
  tokens = std::move(result);
}

HostTable pixi_table(Candidate& candidate) {
  constexpr auto size = "width, height, 1 / width, 1 / height";
  constexpr auto frame = "0, 0, width, height";
  constexpr auto clamp = "0.5 / width, 0.5 / height, 1 - 0.5 / width, 1 - 0.5 / height";
  constexpr auto unit = "vec4(whorl_corner.x, 1.0 - whorl_corner.y, 0.0, 1.0)";
  HostTable table = {
      .setup = {.rewrite = fill_placeholders},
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
          .load = [](Candidate& candidate,
                     PassGraph& graph) { load_table(pixi_table(candidate), candidate, graph); },
          .vocabulary = [](Candidate& candidate) { return vocabulary_of(pixi_table(candidate)); }};
}

}  // namespace whorl::hosts
