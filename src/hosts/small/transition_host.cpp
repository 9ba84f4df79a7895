// gl-transitions: `vec4 transition(vec2 uv)` blends the pictures `from` and `to`.

#include <utility>

#include "hosts/comments.h"
#include "hosts/pass.h"
#include "hosts/table.h"
#include "hosts/usual_uniforms.h"

namespace whorl::hosts {
namespace {

std::vector<Builtin> transition_builtins() {
  return {
      {"whorl_pixel", "uniform vec2 whorl_pixel;"},
      {"whorl_size", "uniform vec2 whorl_size;"},
      {"progress", "uniform float progress;", true},
      {"ratio", "uniform float ratio;"},
      {"from", "uniform sampler2D from;", true},
      {"to", "uniform sampler2D to;", true},
      // Each picture is scaled to cover the frame.
      {"whorl_cover", R"(uniform vec2 whorl_sizes[2];
         vec2 whorl_cover(vec2 uv, vec2 size) {
           vec2 fit = max(size, 1.0) * whorl_pixel;
           return 0.5 + (uv - 0.5) * min(fit.yx / fit, 1.0); })"},
      {"getFromColor",
       "vec4 getFromColor(vec2 uv) { return texture2D(from, whorl_cover(uv, whorl_sizes[0])); }"},
      {"getToColor",
       "vec4 getToColor(vec2 uv) { return texture2D(to, whorl_cover(uv, whorl_sizes[1])); }"},
  };
}

/// The first transitions had their own `main`, and declared the three uniforms themselves.
bool has_older_form(Candidate& candidate) {
  return candidate.mentions({"progress"}) && !candidate.mentions({"vUv"}) &&
         candidate.defines("main") && candidate.declares("from", "uniform", "sampler2D") &&
         candidate.declares("to", "uniform", "sampler2D") &&
         candidate.declares("progress", "uniform", "float");
}

Match recognise_transition(Candidate& candidate) {
  if (has_older_form(candidate)) return Match::own_names;
  if (!candidate.mentions({"transition"}) || candidate.defines("main")) return Match::none;
  if (candidate.mentions({"getFromColor", "getToColor"})) return Match::variant;
  return !candidate.mentions({"mainImage"}) && candidate.defines("transition") ? Match::entry_point
                                                                               : Match::none;
}

void load_transition(Candidate& candidate, PassGraph& graph) {
  graph.picture_sampler = "from";
  graph.transition = {"from", "to", "progress"};
  if (has_older_form(candidate)) {
    load_table({.uniforms = {{"progress", "progress"}}}, candidate, graph);
    return;
  }
  Reader& reader = candidate.reader();
  Unit unit = candidate.unit({});
  read_declarations(reader, graph);
  const glsl::Declaration* entry = unit.outline.find_function_body("transition");
  if (entry == nullptr) reader.sources()->fail({}, "this shader has no function 'transition'");
  const glsl::Place place = unit.tokens[entry->name_at].place;
  reader.append(unit, "void main() { whorl_output = transition(gl_FragCoord.xy * whorl_pixel); }",
                place);
  reader.declare(unit, transition_builtins());
  Pass pass = make_pass(unit, reader, graph);
  offer(pass, "progress", "progress");
  offer(pass, "ratio", "width / height");
  pass.values.emplace("whorl_sizes", TextureSizes{{"from", "to"}});
  offer_usual_uniforms(unit, false, pass);
  if (candidate.options().stand_ins) {
    pass.textures.try_emplace("from", TextureInput{.source = MediaFile{.file = "@picture"}});
    pass.textures.try_emplace("to", TextureInput{.source = MediaFile{.file = "@sea"}});
  }
  graph.passes.push_back(std::move(pass));
}

}  // namespace

Host transition_host() {
  return {.name = "transition",
          .aliases = {"gl-transitions"},
          .recognise = recognise_transition,
          .load = load_transition,
          .vocabulary = [](Candidate&) { return Vocabulary{.builtins = transition_builtins()}; }};
}

}  // namespace whorl::hosts
