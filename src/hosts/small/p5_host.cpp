// p5.js in its WEBGL mode: a shader drawn with `rect`, or one made by `createFilterShader`.

#include "hosts/attributes.h"
#include "hosts/file_memo.h"
#include "hosts/table.h"

namespace whorl::hosts {
namespace {

bool has_p5_matrices(Candidate& candidate) {
  return candidate.mentions({"uModelViewMatrix", "uModelViewProjectionMatrix"});
}

/// Whether it has `1.0 - uv.y`, or `uv = 1.0 - uv`.
bool turns_picture_over(const glsl::Tokens& tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != glsl::Token::Kind::number || glsl::number_value(tokens[i]) != 1) continue;
    const auto at = [&](std::size_t index) { return glsl::token_at(tokens, index); };
    if (!at(i + 1).is("-")) continue;
    if (at(i + 3).is(".") ? at(i + 4).is_any({"y", "t"}) : at(i - 2).is(at(i + 2).text))
      return true;
  }
  return false;
}

bool holds_vertex_shader(const std::filesystem::path& folder) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (ending_of(entry->path()) == ".vert") return true;
  }
  return false;
}

/// Sketches often share one vertex shader, under a name of its own, among their fragment shaders.
/// With the usual one a picture is upside down, so these turn it over.
bool shares_a_vertex_shader(Candidate& candidate) {
  const auto folder = candidate.input().folder();
  if (!folder || !candidate.mentions({"vTexCoord"}) || candidate.mentions({"canvasSize"}) ||
      !turns_picture_over(candidate.file()->tokens)) {
    return false;
  }
  const LoadOptions& options = candidate.options();
  const auto look = [&] { return holds_vertex_shader(absolute_path(*folder / ".", options)); };
  return options.files != nullptr ? options.files->has_vertex_shader.recall(*folder, look) : look();
}

Match recognise_p5(Candidate& candidate) {
  const glsl::SourceFile* vertex = candidate.vertex_file();
  if (vertex == nullptr) {
    if (candidate.mentions({"vTexCoord"}) && candidate.mentions({"tex0"})) return Match::own_names;
    return shares_a_vertex_shader(candidate) ? Match::usual_names : Match::none;
  }
  if (!glsl::mentions(vertex->tokens, "aPosition")) return Match::none;
  const bool is_p5 = has_p5_matrices(candidate) ||
                     (candidate.mentions({"aTexCoord"}) && doubles_position(vertex->tokens));
  return is_p5 ? Match::own_names : Match::none;
}

HostTable p5_table(Candidate& candidate) {
  HostTable table = webgl_table();
  table.textures = {.flip = false};
  table.picture_samplers = {"tex0"};
  // A filter has p5's own vertex shader, in which y points down.
  table.quad.top_down = candidate.vertex_file() == nullptr && !shares_a_vertex_shader(candidate);
  if (!has_p5_matrices(candidate)) return table;
  // The rectangle is a unit square. It is stretched over the canvas, where y points down.
  constexpr std::string_view corner = "vec4(whorl_corner.x, 1.0 - whorl_corner.y, 0.0, 1.0)";
  table.quad.attributes = {{"aPosition", corner}, {"aTexCoord", corner}};
  table.uniforms.insert(
      table.uniforms.end(),
      {{"uModelViewMatrix", "width,0,0,0, 0,height,0,0, 0,0,1,0, -width/2,-height/2,0,1"},
       {"uProjectionMatrix", "2/width,0,0,0, 0,-2/height,0,0, 0,0,0,0, 0,0,0,1"},
       {"uModelViewProjectionMatrix", "2,0,0,0, 0,-2,0,0, 0,0,0,0, -1,1,0,1"}});
  return table;
}

}  // namespace

Host p5_host() {
  return {.name = "p5",
          .family = "webgl",
          .aliases = {"p5js", "p5.js"},
          .recognise = recognise_p5,
          .load = [](Candidate& candidate, PassGraph& graph) {
            load_table(p5_table(candidate), candidate, graph);
          }};
}

}  // namespace whorl::hosts
