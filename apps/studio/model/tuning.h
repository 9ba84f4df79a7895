#pragma once

#include <QString>
#include <map>
#include <string>

#include "whorl/program.h"
#include "whorl/renderer.h"

namespace whorl::studio {

using Assignments = std::map<std::string, std::string>;

/// The values and textures that the user has chosen, as `--set` and `--texture` would take them.
class Tuning {
 public:
  void set(const Parameter& parameter, const std::string& text);
  /// From the command line, where any name may be given.
  void force(const std::string& name, const std::string& text, bool is_texture);
  void reset(const std::string& name) { choices_.erase(name); }
  void reset_all() { choices_.clear(); }

  [[nodiscard]] std::optional<std::string> choice_for(const std::string& name) const;
  /// Takes out those whose names start with `prefix`, and returns them without it.
  Tuning take(const std::string& prefix);
  /// Puts in those of `other`, with `prefix` before their names.
  void add(const Tuning& other, const std::string& prefix);
  /// Gathers the choices of `before` that `after` lacks, and lets go of those that it has again.
  void gather_lost(const Tuning& before, const Tuning& after);

  /// Those that apply. A choice lapses when its parameter's type or default is edited, so that the
  /// edit shows.
  [[nodiscard]] Assignments values(const Program& program) const { return chosen(program, false); }
  [[nodiscard]] Assignments textures(const Program& program) const { return chosen(program, true); }

  bool operator==(const Tuning&) const = default;

  /// Each input's choices are kept between runs.
  static Tuning recall(const QString& input);
  void remember(const QString& input) const;

 private:
  struct Choice {
    std::string text;
    bool is_texture = false;
    std::string replaces;  ///< The parameter's type and default. Empty if it was forced.

    bool operator==(const Choice&) const = default;
  };

  [[nodiscard]] Assignments chosen(const Program& program, bool textures) const;

  std::map<std::string, Choice> choices_;
};

bool is_sampler(const Parameter& parameter);

std::vector<Parameter> parameters_and_knobs(const Program& program);

std::map<std::string, TextureSource> texture_sources(const Assignments& textures);

}  // namespace whorl::studio
