#include "hosts/pass.h"

#include <unordered_set>
#include <utility>

#include "glsl/compile.h"
#include "glsl/live_number.h"
#include "hosts/comments.h"

namespace whorl::hosts {
namespace {

void list_knobs(const Unit& unit, PassGraph& graph) {
  std::unordered_set<std::string> listed;
  for (const Parameter& parameter : graph.parameters) {
    if (parameter.is_knob) listed.insert(parameter.name);
  }
  for (const glsl::Knob& knob : unit.knobs) {
    if (listed.contains(knob.name)) continue;
    Parameter& parameter = graph.parameters.emplace_back(parse_parameter_comment(knob.comment));
    parameter.name = knob.name;
    parameter.type = knob.type;
    parameter.default_value = knob.value;
    parameter.is_knob = true;
  }
}

}  // namespace

Pass make_pass(const Unit& unit, const Reader& reader, PassGraph& graph) {
  const LoadOptions& options = reader.options();
  glsl::Tokens tokens = unit.tokens;
  const std::optional<std::string> live = glsl::declare_live_number(tokens, *reader.sources());
  glsl::Compiled compiled = glsl::compile(std::move(tokens), reader.sources(),
                                          {.cache = options.cache, .cancel = options.cancel});
  if (compiled.refusal_by_es && unit.only_es && !live && options.knobs.empty()) {
    compiled.refusal_by_es->message.insert(0, "read as desktop GLSL; a browser may refuse it: ");
    graph.diagnostics.push_back(std::move(*compiled.refusal_by_es));
  }
  Pass pass = {.shader = std::move(compiled.shader)};
  read_parameters(unit, reader, pass, graph);
  list_knobs(unit, graph);
  if (live) pass.values[std::string(glsl::live_uniform)] = UniformValue{*live};
  offer(pass, "whorl_size", "width, height");
  offer(pass, "whorl_pixel", "1 / width, 1 / height");
  return pass;
}

void offer(Pass& pass, std::string_view uniform, std::string expression) {
  pass.values.try_emplace(std::string(uniform),
                          UniformValue{.expression = std::move(expression), .from_host = true});
}

void mark_opaque(const Unit& unit, PassGraph& graph) {
  graph.opaque = !unit.mentions("discard");
  if (!graph.opaque) graph.declared.background = Color();
}

}  // namespace whorl::hosts
