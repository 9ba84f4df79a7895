// GameMaker, drawing one surface or sprite that fills its texture page.

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "hosts/table.h"
#include "hosts/usual_uniforms.h"

namespace whorl::hosts {
namespace {

using glsl::Token;
using glsl::token_at;

Setup gamemaker_setup() {
  return {.defines = {
              "_YY_GLSLES_", "LOWPREC=", "MATRIX_VIEW=0", "MATRIX_PROJECTION=1", "MATRIX_WORLD=2",
              "MATRIX_WORLD_VIEW=3", "MATRIX_WORLD_VIEW_PROJECTION=4", "MATRICES_MAX=5",
              "MAX_VS_LIGHTS=8", "gm_Matrices=whorl_matrices",
              // Its y axis points down.
              "gl_FragCoord=vec4(gl_FragCoord.x, whorl_size.y - gl_FragCoord.y, gl_FragCoord.zw)",
              "dFdy(value)=(-dFdy(value))"}};
}

/// Fog, lighting and the alpha test are off, as they are when a game starts.
std::vector<Builtin> gamemaker_builtins() {
  std::vector<Builtin> builtins = {
      {"gm_BaseTexture", "uniform sampler2D gm_BaseTexture;", true},
      {"whorl_matrices", "uniform mat4 whorl_matrices[5];"},
      {"DoAlphaTest", "void DoAlphaTest(vec4 color) {}"},
      {"DoFog", "void DoFog(inout vec4 color, float amount) {}"},
      {"CalcFogFactor", "float CalcFogFactor(vec4 position) { return 0.0; }"},
      {"DoLighting", "vec4 DoLighting(vec4 color, vec4 position, vec3 normal) { return color; }"}};
  const auto add = [&](const char* type, std::initializer_list<const char*> names,
                       const char* size = "") {
    for (const char* name : names) {
      builtins.push_back({name, fmt::format("{} {}{};", type, name, size)});
    }
  };
  add("bool",
      {"gm_PS_FogEnabled", "gm_VS_FogEnabled", "gm_AlphaTestEnabled", "gm_LightingEnabled"});
  add("float", {"gm_AlphaRefValue", "gm_FogStart", "gm_RcpFogRange"});
  add("vec4", {"gm_FogColour", "gm_AmbientColour"});
  add("vec4", {"gm_Lights_Direction", "gm_Lights_PosRange", "gm_Lights_Colour"}, "[8]");
  return builtins;
}

/// In the order of the MATRIX_ macros. The projection takes pixels from the top left.
constexpr auto matrices =
    "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1, 2/width,0,0,0, 0,-2/height,0,0, 0,0,1,0, -1,1,0,1, "
    "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1, 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1, "
    "2/width,0,0,0, 0,-2/height,0,0, 0,0,1,0, -1,1,0,1";

/// A literal's value, or that of a name that is declared with one; otherwise 1.
double constant_value(const Unit& unit, const Token& token) {
  if (token.kind == Token::Kind::number) return glsl::number_value(token);
  const glsl::Declaration* constant = unit.outline.find_global(token.text);
  if (constant == nullptr || constant->end != constant->name_end + 2) return 1;
  const Token& value = unit.tokens[constant->name_end + 1];
  return value.kind == Token::Kind::number ? glsl::number_value(value) : 1;
}

/// What the constants in the product around token `at` divide it by.
double divisor_around(const Unit& unit, std::size_t at) {
  const glsl::Tokens& tokens = unit.tokens;
  constexpr std::size_t longest_product = 16;  // In tokens. It keeps the search linear.
  double divisor = 1;
  if (token_at(tokens, at - 1).is("*") && !token_at(tokens, at - 3).is("/")) {
    divisor /= constant_value(unit, token_at(tokens, at - 2));
  }
  // The product goes on past a closing bracket that only groups, but not past the end of a call.
  std::size_t opener = at - 1;
  for (std::size_t i = at + 1; i < at + longest_product;) {
    const Token& token = token_at(tokens, i);
    if (token.is(")") && token_at(tokens, opener).is("(") &&
        !token_at(tokens, opener - 1).is_word()) {
      --opener;
      ++i;
      continue;
    }
    if (!token.is_any({"*", "/"})) break;
    const double value = constant_value(unit, token_at(tokens, i + 1));
    divisor *= token.is("/") ? value : 1 / value;
    i += 2;
  }
  return divisor;
}

/// The engine has no time uniform. Games pass seconds, or `current_time`, which is milliseconds.
void offer_milliseconds(const Unit& unit, const Reader& reader, Pass& pass, PassGraph& graph) {
  constexpr int most_uses = 100;            // It keeps the search short in a huge shader.
  constexpr double least_divisor = 999.99;  // 1,000, less what rounding takes from 1 / 0.001.
  for (const glsl::Declaration& uniform : unit.outline.globals({"uniform"})) {
    if (!names_time(uniform.name)) continue;
    const auto value = pass.values.find(std::string(uniform.name));
    auto* time = value != pass.values.end() ? std::get_if<UniformValue>(&value->second) : nullptr;
    if (time == nullptr || !time->from_host) continue;
    int uses = 0;
    for (std::size_t i = 0; i < unit.tokens.size() && uses < most_uses; ++i) {
      if (!unit.tokens[i].is(uniform.name)) continue;
      ++uses;
      const double divisor = divisor_around(unit, i);
      if (!std::isfinite(divisor) || divisor < least_divisor) continue;
      time->expression = "time * 1000";
      graph.diagnostics.push_back(
          {Severity::note,
           fmt::format("'{}' is scaled down by {:g} here, so unless it is set it counts "
                       "milliseconds, as current_time does",
                       uniform.name, divisor),
           reader.sources()->locate_briefly(unit.tokens[i].place), Code::assumption});
      break;
    }
  }
}

/// A filter layer describes each of its textures in two uniforms that are named after it.
void offer_texture_sizes(const Unit& unit, Pass& pass) {
  for (const glsl::Declaration& sampler : unit.outline.globals({"uniform"})) {
    if (sampler.type != "sampler2D") continue;
    const std::string name(sampler.name);
    pass.values.emplace(name + "Dimensions", TextureSizes{{name}});
    pass.values.emplace(name + "TexelSize", TextureSizes{.samplers = {name}, .reciprocal = true});
  }
}

HostTable gamemaker_table() {
  return {.setup = gamemaker_setup(),
          .quad = {.fragment_builtins = gamemaker_builtins(),
                   .vertex_builtins = gamemaker_builtins(),
                   .top_down = true},
          .uniforms = {{"whorl_matrices", matrices},
                       {"gm_pTime", "time"},
                       {"gm_pSurfaceDimensions", "width, height"},
                       {"gm_pSurfaceTexelSize", "1 / width, 1 / height"},
                       {"gm_pCamOffset", "0"},
                       {"gm_pPreMultiplyAlpha", "0"}},
          .textures = {.flip = false},
          .picture_samplers = {"gm_BaseTexture"}};
}

void load_gamemaker(Candidate& candidate, PassGraph& graph) {
  const HostTable table = gamemaker_table();
  Reader& reader = candidate.reader();
  Stages stages = read_stages(candidate.unit(table.setup), table.setup, reader);
  Pass& pass = graph.passes.emplace_back(make_table_pass(table, stages, reader, graph));
  offer_milliseconds(stages.fragment, reader, pass, graph);
  if (stages.vertex) offer_milliseconds(*stages.vertex, reader, pass, graph);
  offer_texture_sizes(stages.fragment, pass);
  // A shader that reads no texture still draws a sprite, and takes its size.
  if (!candidate.mentions({"sampler2D"})) graph.picture_sampler = "gm_BaseTexture";
  finish_table(table, stages.fragment, reader, graph);
}

Match recognise_gamemaker(Candidate& candidate) {
  return candidate.mentions({"v_vTexcoord", "v_vColour", "gm_BaseTexture", "gm_Matrices",
                             "gm_pTime", "gm_pSurfaceDimensions", "gm_pSurfaceTexelSize"})
             ? Match::own_names
             : Match::none;
}

}  // namespace

Host gamemaker_host() {
  return {.name = "gamemaker",
          .recognise = recognise_gamemaker,
          .load = load_gamemaker,
          .vocabulary = [](Candidate&) { return vocabulary_of(gamemaker_table()); }};
}

}  // namespace whorl::hosts
