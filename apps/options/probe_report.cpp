#include "probe_report.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <utility>

#include "values.h"
#include "whorl/text.h"

namespace whorl::cli {
namespace {

/// In the order of their enumerations.
constexpr std::array value_kinds = {"input",      "parameter", "assignment", "call",   "texture",
                                    "derivative", "condition", "return",     "discard"};
constexpr std::array finding_kinds = {"nan", "infinity", "undefined"};
constexpr std::array finding_titles = {"first NaN", "first infinity", "GPUs disagree"};

constexpr std::size_t widest_source = 160;

std::string value_text(const ProbeValue& value) {
  if (value.kind == ProbeValue::Kind::discard) return "discarded";
  std::string text = fmt::format("{} {} = {}", value.type, value.name, value.text);
  if (value.kind == ProbeValue::Kind::condition) text = value.text;
  if (value.kind == ProbeValue::Kind::returned) text = "returns " + value.text;
  if (value.earlier_turn == 0) return text + "  (before the first turn)";
  return value.earlier_turn ? fmt::format("{}  (turn {})", text, *value.earlier_turn) : text;
}

std::string line_text(const ProbeLine& line) {
  std::string out;
  const auto under = [&](Text text) {
    out += fmt::format("{:6}|     -> {}\n", "", printable(text));
  };
  const std::string& source = line.location.text;
  out +=
      fmt::format("{:5} | {}{}\n", line.location.line, printable(source.substr(0, widest_source)),
                  source.size() > widest_source ? "..." : "");
  for (const auto& [function, count, reported] : line.repeats) {
    const char* unit = function ? "call" : "turn";
    if (count > 1) under(fmt::format("{0} {1}s, showing {1} {2}", count, unit, reported));
    if (count <= 1 && !function) under(count == 0 ? "no turns" : "1 turn");
  }
  for (const ProbeValue& value : line.values) under(value_text(value));
  return out;
}

/// JSON has no numbers for NaN and the infinities. A shader's integers are written with no point.
template <typename Numbers>
nlohmann::ordered_json numbers_json(const Numbers& numbers) {
  auto items = nlohmann::ordered_json::array();
  for (const double number : numbers) {
    const char* word = std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    if (!std::isfinite(number)) {
      items.push_back(word);
    } else if (number == std::trunc(number) && std::abs(number) <= UINT32_MAX) {
      items.push_back(static_cast<std::int64_t>(number));
    } else {
      items.push_back(number);
    }
  }
  return items;
}

template <typename T, typename Convert>
nlohmann::ordered_json list_json(const std::vector<T>& items, Convert convert) {
  auto converted = nlohmann::ordered_json::array();
  for (const T& item : items) converted.push_back(convert(item));
  return converted;
}

nlohmann::ordered_json value_json(const ProbeValue& value) {
  return {{"kind", value_kinds.at(std::to_underlying(value.kind))},
          {"name", value.name},
          {"type", value.type},
          {"text", value.text},
          {"numbers", numbers_json(value.numbers)},
          {"earlier_turn", value.earlier_turn}};
}

nlohmann::ordered_json repeat_json(const ProbeRepeat& repeat) {
  return {{"function", repeat.function}, {"count", repeat.count}, {"reported", repeat.reported}};
}

nlohmann::ordered_json line_json(const ProbeLine& line) {
  return {{"file", line.location.file},
          {"line", line.location.line},
          {"source", line.location.text},
          {"repeats", list_json(line.repeats, repeat_json)},
          {"values", list_json(line.values, value_json)}};
}

nlohmann::ordered_json finding_json(const ProbeFinding& finding) {
  return {{"kind", finding_kinds.at(std::to_underlying(finding.kind))},
          {"file", finding.location.file},
          {"line", finding.location.line},
          {"message", finding.message},
          {"count", finding.count}};
}

}  // namespace

std::string probe_text(const Probe& probe, Point pixel, std::string_view pass_option) {
  std::string out =
      fmt::format("pixel {},{} of {}x{}", pixel.x, pixel.y, probe.size.width, probe.size.height);
  if (probe.passes.size() > 1) {
    out += fmt::format(", in {} ({} takes {})", printable(probe.pass), pass_option,
                       printable(joined(probe.passes)));
  }
  out += '\n';
  for (const ProbeValue& input : probe.inputs)
    out += fmt::format("  {}\n", printable(value_text(input)));
  std::string file;
  for (const ProbeLine& line : probe.lines) {
    if (line.location.file != file)
      out += fmt::format("\n{}\n", printable(file = line.location.file));
    out += line_text(line);
  }
  out += '\n';
  for (const ProbeFinding& finding : probe.findings) {
    out += fmt::format("{}:{}: {}: {}{}\n", printable(finding.location.file), finding.location.line,
                       finding_titles.at(std::to_underlying(finding.kind)), finding.message,
                       finding.count > 1 ? fmt::format(" ({} times)", finding.count) : "");
  }
  if (const auto& color = probe.color) {
    out += fmt::format("colour    ({}, {}, {}, {})\n", (*color)[0], (*color)[1], (*color)[2],
                       (*color)[3]);
  } else {
    out += "colour    discarded\n";
  }
  const auto [red, green, blue, alpha] = probe.rendered;
  out += fmt::format("rendered  {0}, {1}, {2}, {3}  #{0:02x}{1:02x}{2:02x}{3:02x}\n", red, green,
                     blue, alpha);
  return out;
}

nlohmann::ordered_json probe_json(const Probe& probe, Point pixel) {
  return {{"pixel", {pixel.x, pixel.y}},
          {"size", probe.size},
          {"pass", probe.pass},
          {"passes", probe.passes},
          {"inputs", list_json(probe.inputs, value_json)},
          {"lines", list_json(probe.lines, line_json)},
          {"findings", list_json(probe.findings, finding_json)},
          {"color", probe.color ? numbers_json(*probe.color) : nlohmann::ordered_json()},
          {"rendered", probe.rendered}};
}

}  // namespace whorl::cli
