#include "parameter_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "whorl/text.h"

namespace whorl::cli {
namespace {

std::string value_and_range(const Parameter& parameter) {
  std::string text = parameter.default_value ? "= " + *parameter.default_value : "(not set)";
  if (parameter.minimum && parameter.maximum) {
    text += fmt::format(" [{:g}, {:g}]", *parameter.minimum, *parameter.maximum);
  }
  return printable(text);
}

}  // namespace

std::string describe(const std::vector<Parameter>& parameters) {
  if (parameters.empty()) return "  no parameters\n";
  std::size_t type_width = 0;
  std::size_t name_width = 0;
  std::size_t value_width = 0;
  for (const Parameter& parameter : parameters) {
    type_width = std::max(type_width, parameter.type.size());
    name_width = std::max(name_width, parameter.name.size());
    value_width = std::max(value_width, value_and_range(parameter).size());
  }
  std::string table;
  for (const Parameter& parameter : parameters) {
    std::string line =
        fmt::format("  {:{}} {:{}} {:{}}  {}", parameter.type, type_width, parameter.name,
                    name_width, value_and_range(parameter), value_width, parameter.description);
    for (const auto& [label, value] : parameter.choices)
      line += fmt::format(" {}: {};", value, label);
    table += printable(line.substr(0, line.find_last_not_of(" ;") + 1)) + "\n";
  }
  return table;
}

}  // namespace whorl::cli
