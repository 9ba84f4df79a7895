#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "commands.h"
#include "console.h"
#include "json.h"
#include "shared_options.h"
#include "values.h"
#include "whorl/debug.h"

namespace whorl::cli {
namespace {

constexpr const char* probe_examples = R"(Examples:
  whorl probe shader.frag --pixel 640,360 --time 2
  whorl probe shader.frag --pixel 640,360 --turn 24=3 --json
  whorl probe saved.json --pixel 10,10 --pass "Buffer A")";

/// In the order of their enumerations.
constexpr std::array value_kinds = {"input",      "parameter", "assignment", "call",   "texture",
                                    "derivative", "condition", "return",     "discard"};
constexpr std::array finding_kinds = {"nan", "infinity", "undefined"};
constexpr std::array finding_titles = {"first NaN", "first infinity", "GPUs disagree"};

constexpr std::size_t widest_source = 160;

struct ProbeRequest {
  std::string input;
  Settings settings;
  ProbeOptions options;
  bool json = false;
};

std::string describe(const ProbeValue& value) {
  if (value.kind == ProbeValue::Kind::discard) return "discarded";
  std::string text = fmt::format("{} {} = {}", value.type, value.name, value.text);
  if (value.kind == ProbeValue::Kind::condition) text = value.text;
  if (value.kind == ProbeValue::Kind::returned) text = "returns " + value.text;
  if (value.earlier_turn == 0) return text + "  (before the first turn)";
  return value.earlier_turn ? fmt::format("{}  (turn {})", text, *value.earlier_turn) : text;
}

void print_line(const ProbeLine& line) {
  const auto under = [](Text text) { fmt::print("{:6}|     -> {}\n", "", printable(text)); };
  const std::string& source = line.location.text;
  fmt::print("{:5} | {}{}\n", line.location.line, printable(source.substr(0, widest_source)),
             source.size() > widest_source ? "..." : "");
  for (const auto& [function, count, reported] : line.repeats) {
    const char* unit = function ? "call" : "turn";
    if (count > 1) under(fmt::format("{0} {1}s, showing {1} {2}", count, unit, reported));
    if (count <= 1 && !function) under(count == 0 ? "no turns" : "1 turn");
  }
  for (const ProbeValue& value : line.values) under(describe(value));
}

void print_text(const Probe& probe, Point pixel) {
  fmt::print("pixel {},{} of {}x{}", pixel.x, pixel.y, probe.size.width, probe.size.height);
  if (probe.passes.size() > 1) {
    fmt::print(", in {} (--pass takes {})", printable(probe.pass), printable(joined(probe.passes)));
  }
  fmt::print("\n");
  for (const ProbeValue& input : probe.inputs) fmt::print("  {}\n", printable(describe(input)));
  std::string file;
  for (const ProbeLine& line : probe.lines) {
    if (line.location.file != file) fmt::print("\n{}\n", printable(file = line.location.file));
    print_line(line);
  }
  fmt::print("\n");
  for (const ProbeFinding& finding : probe.findings) {
    fmt::print("{}:{}: {}: {}{}\n", printable(finding.location.file), finding.location.line,
               finding_titles.at(static_cast<std::size_t>(finding.kind)), finding.message,
               finding.count > 1 ? fmt::format(" ({} times)", finding.count) : "");
  }
  if (const auto& color = probe.color) {
    fmt::print("colour    ({}, {}, {}, {})\n", (*color)[0], (*color)[1], (*color)[2], (*color)[3]);
  } else {
    fmt::print("colour    discarded\n");
  }
  const auto [red, green, blue, alpha] = probe.rendered;
  fmt::print("rendered  {0}, {1}, {2}, {3}  #{0:02x}{1:02x}{2:02x}{3:02x}\n", red, green, blue,
             alpha);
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
  return {{"kind", value_kinds.at(static_cast<std::size_t>(value.kind))},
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
  return {{"kind", finding_kinds.at(static_cast<std::size_t>(finding.kind))},
          {"file", finding.location.file},
          {"line", finding.location.line},
          {"message", finding.message},
          {"count", finding.count}};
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

OptionGroup probe_options(ProbeRequest& request) {
  ProbeOptions& options = request.options;
  const auto set_turn = [&](Text text) {
    const auto [line, turn] = read_assignment(text, "LINE=N");
    options.turns[read_int(line)] = read_count(turn);
  };
  const auto set_call = [&](Text text) {
    const auto [name, call] = read_assignment(text, "NAME=N");
    options.calls[name] = read_count(call);
  };
  return {
      "Probe",
      {{"--pixel", "X,Y", "From the frame's top left",
        [&](Text text) { options.pixel = read_point(text); }, false, true},
       {"--time", "S", "Default 0", [&](Text text) { options.time.seconds = read_number(text); }},
       {"--fps", "F", "Default: the scene's, or 30",
        [&](Text text) { options.time.fps = read_rate(text); }},
       {"--pass", "NAME", "A pass, layer or buffer; default: the last drawn over the pixel",
        [&](Text text) { options.pass = text; }},
       {"--turn", "LINE=N", "That turn of the loop on that line, not its last", set_turn, true},
       {"--call", "NAME=N", "That call of a function, not its last", set_call, true},
       {"--json", "", "For scripts", [&](Text) { request.json = true; }}}};
}

int run_probe(ProbeRequest& request) {
  const Result<Program> program = load(request.input, request.settings);
  if (!program) return report_failure(program.errors());
  const Result<Probe> result = probe(*program, request.settings.render, request.options);
  if (!result) return report_failure(result.errors());
  if (request.json) {
    print_json(probe_json(*result, request.options.pixel));
  } else {
    print_text(*result, request.options.pixel);
  }
  return exit_done;
}

}  // namespace

Command probe_command() {
  const auto request = std::make_shared<ProbeRequest>();
  Settings& settings = request->settings;
  return {.name = "probe",
          .summary = "Print one pixel's values, line by line",
          .groups = {{"Input", {input_option(request->input)}},
                     probe_options(*request),
                     picture_options(settings),
                     reading_options(settings),
                     engine_options(settings),
                     message_options(settings)},
          .examples = probe_examples,
          .run = [request] { return run_probe(*request); }};
}

}  // namespace whorl::cli
