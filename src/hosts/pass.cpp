#include "hosts/pass.h"

#include <unordered_set>
#include <utility>

#include "base/text.h"
#include "glsl/compile.h"
#include "glsl/live_number.h"
#include "hosts/comments.h"
#include "hosts/copy_passes.h"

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

/// Pages and engines often define macros from their own code, and those are written in capitals.
/// If `error` is at such a name, which the shader never declares, it gets a hint.
void add_macro_hint(Diagnostic& error, const Unit& unit) {
  const std::optional<SourceLocation>& where = error.location;
  if (!where || where->column < 1 || std::cmp_greater(where->column, where->text.size())) return;
  std::string storage;
  const glsl::Tokens rest = glsl::lex(where->text.substr(where->column - 1), 0, storage).tokens;
  const std::string_view name = glsl::token_at(rest, 0).text;
  const bool is_macro = name.size() > 1 && is_identifier(name) &&
                        std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  if (!is_macro || !uses_without_declaring(unit, name)) return;
  error.hints.push_back(
      {OptionId::defines, std::string(name) + "=VALUE", "if its host defines it"});
}

glsl::Compiled compile_unit(glsl::Tokens tokens, const Unit& unit, const Reader& reader) {
  try {
    return glsl::compile(std::move(tokens), reader.sources(),
                         {.cache = reader.options().cache, .cancel = reader.options().cancel});
  } catch (const Failure& failure) {
    std::vector<Diagnostic> errors = failure.diagnostics();
    for (Diagnostic& error : errors) add_macro_hint(error, unit);
    glsl::ErrorList* list = reader.options().errors;
    if (list == nullptr || errors[0].code != Code::shader_error || list->is_full())
      throw Failure(std::move(errors));
    list->add(errors);
    return {blank_pass(reader.options()).shader};
  }
}

}  // namespace

Pass make_pass(const Unit& unit, const Reader& reader, PassGraph& graph) {
  glsl::Tokens tokens = unit.tokens;
  const std::optional<std::string> live = glsl::declare_live_number(tokens, *reader.sources());
  glsl::Compiled compiled = compile_unit(std::move(tokens), unit, reader);
  if (compiled.refusal_by_es && unit.only_es && !live && reader.options().knobs.empty()) {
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

void note_sound_input(PassGraph& graph) {
  graph.diagnostics.push_back({Severity::note,
                               "this shader listens to sound, and hears silence unless it has some",
                               {},
                               Code::unbound_sampler,
                               {{OptionId::audio, "FILE", "to give it a soundtrack"}}});
}

void mark_opaque(const Unit& unit, PassGraph& graph) {
  graph.opaque = !unit.mentions("discard");
  if (!graph.opaque) graph.declared.background = Color();
}

}  // namespace whorl::hosts
