#pragma once

#include <deque>
#include <exception>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "hosts/reader.h"

namespace whorl::hosts {

using Words = std::initializer_list<std::string_view>;

/// An input whose host is being looked for. It is read as GLSL only when a host asks, and only
/// once for all of them. The questions never throw: a file that cannot be read has nothing in it.
class Candidate {
 public:
  Candidate(const Input& input, const LoadOptions& options) : input_(input), options_(options) {}

  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] const LoadOptions& options() const { return options_; }

  /// The file as it was written, or null if it cannot be read as GLSL.
  const glsl::SourceFile* file();
  /// The vertex shader beside it, or null.
  const glsl::SourceFile* vertex_file();

  /// Whether the code of the shader, its includes or its vertex shader has any of these tokens.
  bool mentions(Words words);
  /// Whether the shader has a body for this function, once it is preprocessed with `setup`.
  bool defines(std::string_view function, const Setup& setup = {});
  /// Whether it has such a global, as in `uniform float progress`.
  bool declares(std::string_view name, std::string_view storage, std::string_view type);

  /// These two throw Failure.
  Reader& reader();
  const Unit& unit(const Setup& setup);

 private:
  struct Preprocessed {
    Setup setup;
    Unit unit;
    std::exception_ptr failure;
  };

  void collect_words();

  const Input& input_;
  const LoadOptions& options_;
  std::optional<Reader> reader_;
  std::exception_ptr reader_failure_;
  std::deque<Preprocessed> preprocessed_;
  std::optional<std::unordered_set<std::string_view>> words_;
};

/// Whether `file` uses any of these names and seems never to declare it. `file` may be null.
bool uses_undeclared(const glsl::SourceFile* file, Words names);

}  // namespace whorl::hosts
