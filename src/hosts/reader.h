#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "glsl/knobs.h"
#include "glsl/outline.h"
#include "hosts/input.h"

namespace whorl::hosts {

class Reader;

/// How a host has a shader's text read.
struct Setup {
  int version = 100;
  std::vector<std::string> defines;
  std::string epilogue;  ///< Put after the shader, within reach of its macros.
  bool desktop = false;  ///< GL_ES is not defined.
  /// The host takes only GLSL ES, so a shader that needs desktop GLSL gets a note.
  bool only_es = false;
  bool real_conditions = false;  ///< `#if` takes fractions.
  /// Changes the tokens of each file before the preprocessor sees them. It may throw Failure.
  void (*rewrite)(glsl::Tokens& tokens, Reader& reader) = nullptr;
  /// Finds an include that is in no folder, or returns null. It may throw Failure.
  const glsl::SourceFile* (*find_include)(const std::string& name, const glsl::Token& path,
                                          Reader& reader) = nullptr;

  bool operator==(const Setup&) const = default;
};

/// A preprocessed shader, on its way to being compiled.
struct Unit {
  glsl::Tokens tokens;
  glsl::Outline outline;
  bool only_es = false;  ///< What its `#version` line says, or else its Setup.
  std::vector<glsl::Knob> knobs;

  [[nodiscard]] bool mentions(std::string_view word) const { return glsl::mentions(tokens, word); }
};

/// Whether the shader has this name, other than after a dot, and declares it in no scope.
bool uses_without_declaring(const Unit& unit, std::string_view name);

/// A declaration that a host makes for any shader that uses `name` and does not declare it.
struct Builtin {
  std::string name;
  std::string text;
  bool always = false;  ///< Even if it is not used.
};

/// One shader's files: reads them once, and preprocesses them for each pass that is made of them.
/// Every function throws Failure.
class Reader {
 public:
  /// The shader is `text`, called `name`: all of `input`, or a part of it.
  Reader(const Input& input, const LoadOptions& options, const std::string& name,
         std::string_view text);

  /// Puts a text before the shader.
  void add_common(const std::string& name, std::string_view text,
                  const std::optional<std::filesystem::path>& folder);

  Unit preprocess(const Setup& setup);
  Unit preprocess(const Setup& setup, const std::vector<const glsl::SourceFile*>& files);
  /// The vertex shader beside the input, if there is one.
  std::optional<Unit> preprocess_vertex(const Setup& setup);

  /// A file that the shader names, relative to the file at `from`, the input or an include folder.
  /// Null if there is none. Throws `not_allowed`.
  const glsl::SourceFile* find_file(const std::string& name, glsl::Place from);
  /// A file that the caller has allowed. Messages call it `shown`.
  const glsl::SourceFile& open(const std::filesystem::path& shown,
                               const std::filesystem::path& real);
  /// A text that the host provides, to be included. Messages call it `<name>`.
  const glsl::SourceFile& open_text(const std::string& name, std::string_view text);

  /// Each of these changes the tokens, and brings the outline up to date.
  void prepend(Unit& unit, std::string_view text);
  void append(Unit& unit, std::string_view text, glsl::Place blame = {});
  /// A built-in may use those before it.
  void declare(Unit& unit, std::span<const Builtin> builtins);
  void update_outline(Unit& unit) const { unit.outline = glsl::outline(unit.tokens, *sources_); }

  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] const LoadOptions& options() const { return options_; }
  [[nodiscard]] const glsl::SourceFile& file() const { return *file_; }
  /// All that have been read so far.
  [[nodiscard]] std::vector<const glsl::SourceFile*> files() const;
  [[nodiscard]] const glsl::SourceFile* vertex_file();
  [[nodiscard]] const std::shared_ptr<glsl::Sources>& sources() const { return sources_; }

 private:
  const glsl::SourceFile& add(const std::string& name, std::string_view text,
                              const std::optional<std::filesystem::path>& folder);
  const glsl::SourceFile& include(const glsl::Token& path, const Setup& setup);

  const Input& input_;
  const LoadOptions& options_;
  std::shared_ptr<glsl::Sources> sources_;
  const glsl::SourceFile* file_;
  std::vector<const glsl::SourceFile*> commons_;
  std::map<std::string, const glsl::SourceFile*> opened_;
};

}  // namespace whorl::hosts
