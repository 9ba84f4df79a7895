#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/outline.h"
#include "graph/knob_settings.h"

namespace whorl::glsl {

/// See KnobSettings.
struct Knob {
  std::string name;
  std::string type;     ///< Such as `float` or `ivec2`.
  std::string value;    ///< As it is written, in the form of a UniformValue.
  std::string comment;  ///< The one that follows it on its line.
  Place place;          ///< Of its name.
};

/// Finds the knobs of one shader as it is preprocessed, and changes those that have a setting. A
/// shader with no such knob keeps every token.
class Knobs {
 public:
  /// Both must outlive this.
  Knobs(const KnobSettings& settings, Sources& sources) : settings_(settings), sources_(sources) {}

  /// `line` is what follows `#define`. Returns what to define in its place.
  Tokens take_macro(std::span<const Token> line);

  /// Throws Failure if the expanded condition of an `#if` names a macro that is now a uniform.
  void check_condition(const Tokens& condition) const;

  /// Takes the `const` knobs of the preprocessed shader, and declares the new uniforms. Returns
  /// whether any token has changed.
  bool take_constants(Tokens& tokens, const Outline& outline);

  /// In order of appearance, macros first.
  [[nodiscard]] const std::vector<Knob>& found() const { return found_; }

 private:
  void add(const Token& name, std::string type, std::string value, const Token& last);

  const KnobSettings& settings_;
  Sources& sources_;
  std::vector<Knob> found_;
  std::vector<Knob> uniform_macros_;
};

}  // namespace whorl::glsl
