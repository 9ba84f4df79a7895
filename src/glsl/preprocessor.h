#pragma once

#include <exception>
#include <functional>
#include <set>
#include <span>
#include <string_view>

#include "glsl/knobs.h"
#include "glsl/macros.h"

namespace whorl::glsl {

struct Included {
  const SourceFile* file = nullptr;  ///< The same object each time that this file is found.
  Tokens tokens;                     ///< The file's, which a host may have changed.
};

/// Finds the file for a token of kind `path`. Throws Failure.
using Includer = std::function<Included(const Token& path)>;

/// Carries out directives and expands macros. Every function throws Failure.
class Preprocessor {
 public:
  /// `version` is the host's, of GLSL ES; a `#version` line replaces it. `knobs`, if given, sees
  /// each of the shader's macros.
  Preprocessor(Sources& sources, Includer includer, int version, Knobs* knobs = nullptr);

  /// `NAME` or `NAME=VALUE`.
  void define(std::string_view definition);
  /// The same for the user's definition, which the shader's `#define` and `#undef` leave alone.
  void pin(std::string_view definition);
  void undefine(std::string_view name) { macros_.undefine(name); }
  /// Lets `#if` compare fractions, which GLSL does not.
  void allow_real_conditions() { real_conditions_ = true; }
  /// Macros stay defined from one call to the next.
  Tokens run(const Tokens& tokens);

  /// Whether a `#version` line asked for desktop GLSL or for GLSL ES, if there was one.
  [[nodiscard]] std::optional<bool> asks_for_desktop() const { return desktop_; }

 private:
  using Line = std::span<const Token>;
  struct Branch {
    Place place;
    bool active = false;
    bool finished = false;  ///< No later `#elif` or `#else` can be taken.
    bool in_else = false;
  };

  void read(const Tokens& tokens, const SourceFile* file);
  /// What `step` returns. If errors are being listed, its failure is one of them, and gives false.
  bool survives(const std::function<bool()>& step);
  void follow(const Token& name, Line rest, std::vector<Branch>& branches, const SourceFile* file);
  bool follow_branch(const Token& name, Line rest, std::vector<Branch>& branches);
  bool holds(const Token& name, Line rest);
  void obey(const Token& name, Line rest, const SourceFile* file);
  void include(const Token& name, Line rest);
  void renumber(const Token& name, Line rest);
  void set_version(const Token& name, Line rest);
  void flush();

  Sources& sources_;
  Includer includer_;
  Knobs* knobs_;
  Macros macros_;
  Tokens pending_;  ///< Not yet expanded, since a macro's arguments may go on past an `#if`.
  Tokens output_;
  std::set<const SourceFile*> only_once_;
  std::set<std::string, std::less<>> pinned_;
  std::exception_ptr gap_;  ///< A listed error that has left the output incomplete.
  int include_depth_ = 0;
  bool real_conditions_ = false;
  std::optional<bool> desktop_;
};

}  // namespace whorl::glsl
