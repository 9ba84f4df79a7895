#include "json.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>
#include "hints.h"

namespace whorl::cli {

Json::Json(bool value) : text_(value ? "true" : "false") {}

Json::Json(double value) : text_(std::isfinite(value) ? fmt::format("{}", value) : "null") {}

Json::Json(const std::string& text)
    : text_(nlohmann::ordered_json(text).dump(-1, ' ', false,
                                              nlohmann::ordered_json::error_handler_t::replace)) {}

Json Json::array(const std::vector<Json>& items) {
  std::string text;
  for (const Json& item : items) text += (text.empty() ? "" : ",") + item.text_;
  Json result;
  result.text_ = "[" + text + "]";
  return result;
}

Json Json::object(const std::vector<std::pair<std::string, Json>>& members) {
  std::string text;
  for (const auto& [name, value] : members) {
    text += (text.empty() ? "" : ",") + Json(name).text_ + ":" + value.text_;
  }
  Json result;
  result.text_ = "{" + text + "}";
  return result;
}

void Json::print() const { std::puts(nlohmann::ordered_json::parse(text_).dump(2).c_str()); }

Json to_json(const Diagnostic& diagnostic) {
  const std::optional<SourceLocation>& place = diagnostic.location;
  return Json::object({{"severity", to_string(diagnostic.severity)},
                       {"code", to_string(diagnostic.code)},
                       {"message", with_hints(diagnostic, spell_flag)},
                       {"file", place ? Json(place->file) : Json()},
                       {"line", place && place->line > 0 ? Json(place->line) : Json()},
                       {"column", place && place->column > 0 ? Json(place->column) : Json()}});
}

Json to_json(const Parameter& parameter) {
  std::vector<Json> choices;
  for (const auto& [label, value] : parameter.choices) {
    choices.push_back(Json::object({{"label", label}, {"value", value}}));
  }
  return Json::object({{"name", parameter.name},
                       {"type", parameter.type},
                       {"default", parameter.default_value},
                       {"min", parameter.minimum},
                       {"max", parameter.maximum},
                       {"description", parameter.description},
                       {"choices", Json::array(choices)}});
}

}  // namespace whorl::cli
