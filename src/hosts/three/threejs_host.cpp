// A three.js ShaderMaterial on a plane that fills the view.

#include "hosts/names.h"
#include "hosts/table.h"
#include "hosts/three/chunks.h"

namespace whorl::hosts {
namespace {

Match recognise_three(Candidate& candidate) {
  const glsl::SourceFile* file = candidate.file();
  if (file == nullptr) return Match::none;
  const auto includes_chunk = [](const glsl::Token& token) {
    return token.kind == glsl::Token::Kind::path &&
           is_three_chunk(token.text.substr(1, token.text.size() - 2));
  };
  const glsl::SourceFile* vertex = candidate.vertex_file();
  const bool is_three =
      candidate.mentions({"vUv", "tDiffuse", "pc_fragColor", "unroll_loop_start"}) ||
      std::ranges::any_of(file->tokens, includes_chunk) ||
      (vertex != nullptr && std::ranges::any_of(vertex->tokens, includes_chunk)) ||
      uses_undeclared(vertex, {"position", "uv", "modelViewMatrix", "projectionMatrix"}) ||
      std::ranges::any_of(three_builtins(), [&](const Builtin& builtin) {
        return candidate.mentions({builtin.name}) && uses_undeclared(file, {builtin.name});
      });
  return is_three ? Match::usual_names : Match::none;
}

HostTable three_table() {
  HostTable table = webgl_table();
  table.setup = three_setup();
  table.textures = {.sampling = {Filter::mipmap, Wrap::clamp}, .clip_sampling = Sampling()};
  table.uniforms.push_back({"toneMappingExposure", "1", "float"});
  table.picture_samplers = {"tDiffuse"};
  for (const Builtin& builtin : three_builtins()) {
    table.quad.fragment_builtins.push_back(builtin);
    table.quad.vertex_builtins.push_back(builtin);
  }
  table.quad.fragment_builtins.push_back({"pc_fragColor", "out vec4 pc_fragColor;"});
  table.quad.vertex_builtins.insert(table.quad.vertex_builtins.end(),
                                    {{"modelMatrix", "uniform mat4 modelMatrix;"},
                                     {"modelViewMatrix", "uniform mat4 modelViewMatrix;"},
                                     {"projectionMatrix", "uniform mat4 projectionMatrix;"},
                                     {"normalMatrix", "uniform mat3 normalMatrix;"},
                                     {"position", "attribute vec3 position;"},
                                     {"normal", "attribute vec3 normal;"},
                                     {"uv", "attribute vec2 uv;"}});
  return table;
}

/// A shader that encodes its result works on linear light, so its page has marked its pictures as
/// sRGB. Textures that hold other data are left as they are.
std::vector<std::string> color_samplers(const Unit& unit) {
  std::vector<std::string> names;
  if (!unit.mentions("linearToOutputTexel")) return names;
  for (const glsl::Declaration& uniform : unit.outline.globals({"uniform"})) {
    const bool holds_data = contains_any(
        plain_name(uniform.name), {"noise", "perlin", "normal", "depth", "height", "disp", "mask",
                                   "alpha", "flow", "data", "position", "velocity"});
    if (uniform.type == "sampler2D" && !holds_data) names.emplace_back(uniform.name);
  }
  return names;
}

void load_three(Candidate& candidate, PassGraph& graph) {
  HostTable table = three_table();
  if (candidate.mentions({"pc_fragColor"})) {
    table.setup.defines.emplace_back("gl_FragColor=pc_fragColor");
  }
  table.textures.srgb_samplers = color_samplers(candidate.unit(table.setup));
  load_table(table, candidate, graph);
}

}  // namespace

Host threejs_host() {
  return {.name = "threejs",
          .family = "webgl",
          .aliases = {"three", "three.js"},
          .recognise = recognise_three,
          .load = load_three,
          .vocabulary = [](Candidate&) {
            return Vocabulary{.setup = three_setup(), .builtins = three_builtins()};
          }};
}

}  // namespace whorl::hosts
