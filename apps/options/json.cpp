#include "json.h"

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <vector>

#include "hints.h"

namespace whorl {

void to_json(nlohmann::ordered_json& json, const Diagnostic& diagnostic) {
  const SourceLocation place = diagnostic.location.value_or(SourceLocation());
  const auto if_known = [](int number) {
    return number > 0 ? std::optional(number) : std::nullopt;
  };
  const std::string hint = word_hints(diagnostic, cli::spell_flag);
  json = {{"severity", to_string(diagnostic.severity)},
          {"code", to_string(diagnostic.code)},
          {"message", diagnostic.message},
          {"hint", hint.empty() ? std::nullopt : std::optional(hint)},
          {"file", diagnostic.location ? std::optional(place.file) : std::nullopt},
          {"line", if_known(place.line)},
          {"column", if_known(place.column)}};
}

void to_json(nlohmann::ordered_json& json, const Parameter& parameter) {
  auto choices = nlohmann::ordered_json::array();
  for (const auto& [label, value] : parameter.choices) {
    choices.push_back({{"label", label}, {"value", value}});
  }
  json = {{"name", parameter.name},
          {"type", parameter.type},
          {"default", parameter.default_value},
          {"min", parameter.minimum},
          {"max", parameter.maximum},
          {"description", parameter.description},
          {"choices", choices}};
  if (parameter.is_knob) json["knob"] = true;
}

void to_json(nlohmann::ordered_json& json, const Size& size) { json = {size.width, size.height}; }

nlohmann::ordered_json cli::program_json(const std::optional<Program>& program) {
  const Declarations declared = program ? program->declared() : Declarations{};
  std::vector<Parameter> parameters;
  if (program) {
    parameters = program->parameters();
    std::ranges::move(program->knobs(), std::back_inserter(parameters));
  }
  return {{"host", program ? std::optional(program->host()) : std::nullopt},
          {"host_variant", program ? std::optional(program->host_variant()) : std::nullopt},
          {"size", declared.size},
          {"fps", declared.fps},
          {"duration", declared.duration},
          {"loop", declared.loop},
          {"parameters", parameters}};
}

std::string cli::indented_json(const nlohmann::ordered_json& json) {
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

void cli::print_json(const nlohmann::ordered_json& json) { std::puts(indented_json(json).c_str()); }

std::string cli::json_line(const nlohmann::ordered_json& json) {
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace whorl
