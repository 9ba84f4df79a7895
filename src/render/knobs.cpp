#include "render/knobs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "render/scopes.h"

namespace whorl::render {
namespace {

/// Setting a knob can uncover others, under an `#if` that tests it. This bounds how deep that goes.
constexpr int most_readings = 8;

ValueShape shape_of_knob(const std::string& type) {
  return {.rows =
              std::isdigit(static_cast<unsigned char>(type.back())) != 0 ? type.back() - '0' : 1};
}

KnobSettings wanted_settings(const KnobReading& reading,
                             const std::map<std::string, std::string>& values) {
  const PassGraph& graph = reading.graph;
  // The later of two settings wins, and the user's come last.
  std::map<std::string, UniformValue> given;
  for (const Setting& setting : graph.settings) {
    if (const auto* value = std::get_if<UniformValue>(&setting.value)) given[setting.name] = *value;
  }
  for (const auto& [name, text] : values) given[name] = {text};

  KnobSettings wanted = reading.settings;
  std::optional<Scopes> scopes;
  const Builtins builtins;
  for (const Parameter& knob : graph.parameters) {
    const auto text = given.find(knob.name);
    if (!knob.is_knob || text == given.end()) continue;
    if (!scopes) scopes.emplace(graph, Scopes::Options{});
    Value value = parse_value(knob.name, text->second, shape_of_knob(knob.type),
                              scopes->visible(builtins, text->second.scope));
    const std::span<const double> numbers = value.evaluate();
    // GLSL has no way to write an infinity or a NaN, but a uniform can hold one.
    const bool plain = value.is_constant() &&
                       std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); });
    wanted[knob.name] =
        plain ? std::optional(std::vector(numbers.begin(), numbers.end())) : std::nullopt;
  }
  return wanted;
}

/// The input was accepted before, so the knobs that have changed are the cause.
Failure blame_knobs(const Failure& failure, const KnobSettings& before, const KnobSettings& after) {
  std::string names;
  bool has_uniform = false;
  for (const auto& [name, numbers] : after) {
    if (const auto old = before.find(name); old != before.end() && old->second == numbers) continue;
    names += fmt::format("{}'{}'", names.empty() ? "" : ", ", name);
    has_uniform = has_uniform || !numbers;
  }
  std::vector<Diagnostic> errors = failure.diagnostics();
  if (errors[0].code != Code::shader_error) return failure;
  errors[0].code = Code::invalid_value;
  errors[0].message = fmt::format(
      "cannot set {}: {}{}", names, errors[0].message,
      has_uniform ? "; where the shader needs a constant, a knob takes only a plain number" : "");
  return Failure(std::move(errors));
}

}  // namespace

KnobReading set_knobs(KnobReading reading, const std::map<std::string, std::string>& values,
                      const InputReader& read) {
  for (int count = 0; count < most_readings; ++count) {
    KnobSettings wanted = wanted_settings(reading, values);
    if (wanted == reading.settings) return reading;
    try {
      reading.graph = read(wanted);
    } catch (const Failure& failure) {
      throw blame_knobs(failure, reading.settings, wanted);
    }
    reading.settings = std::move(wanted);
  }
  throw Failure(Code::limit, fmt::format("knobs uncover one another past the limit of {} levels",
                                         most_readings));
}

}  // namespace whorl::render
