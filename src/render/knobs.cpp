#include "render/knobs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <string_view>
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

bool has_word(std::string_view line, std::string_view word) {
  const auto is_letter = [&](std::size_t at) {
    return at < line.size() &&
           (std::isalnum(static_cast<unsigned char>(line[at])) != 0 || line[at] == '_');
  };
  for (std::size_t at = line.find(word); at != line.npos; at = line.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

/// The input was accepted before, so the knobs that have changed are the cause. If the faulty line
/// names some of them, only those are blamed.
Failure blame_knobs(const Failure& failure, const KnobSettings& before, KnobSettings changed) {
  std::vector<Diagnostic> errors = failure.diagnostics();
  Diagnostic& error = errors[0];
  if (error.code != Code::shader_error) return failure;
  std::erase_if(changed, [&](const auto& knob) {
    const auto old = before.find(knob.first);
    return old != before.end() && old->second == knob.second;
  });
  const auto is_elsewhere = [&](const auto& knob) {
    const std::string& name = knob.first;
    return !error.location || !has_word(error.location->text, name.substr(name.rfind('.') + 1));
  };
  if (!std::ranges::all_of(changed, is_elsewhere)) std::erase_if(changed, is_elsewhere);

  std::string names;
  std::string_view advice;
  for (const auto& [name, numbers] : changed) {
    names += fmt::format("{}'{}'", names.empty() ? "" : ", ", name);
    if (!numbers) advice = "; where the shader needs a constant, a knob takes only a plain number";
  }
  error.code = Code::invalid_value;
  error.message = fmt::format("cannot set {}: {}{}", names, error.message, advice);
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
