#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/program.h"

// What an editor needs to complete names, explain them and find their definitions. Nothing here
// compiles a shader, so it all works on a text that is half typed.

namespace [[gnu::visibility("default")]] whorl {

/// A name that a shader may use: GLSL's, its host's or its own.
struct CodeName {
  enum class Kind : std::uint8_t { keyword, type, function, variable, macro };

  Kind kind = Kind::variable;
  std::string name;
  /// Its declaration, such as `float length(T x)`. In GLSL's functions, `T` is a number or a
  /// vector.
  std::string signature;
  std::vector<std::string> parameters;       ///< Each as it stands in `signature`.
  std::string help;                          ///< For the shader's own names, their comments.
  std::optional<SourceLocation> definition;  ///< Only for a name in one of the user's files.
};

/// The names that one source gets from outside: from GLSL, its host, and the files that are
/// compiled with it. It never changes, so copies are cheap and any number of threads may use one.
class Surroundings {
 public:
  /// GLSL's names alone.
  Surroundings();

  /// `file` is a source of `input`, or the input itself, as NamedFile::path or SavedTab names it.
  /// This reads files, so an editor calls it after a pause in the typing, and not for each key.
  static Result<Surroundings> read(const std::filesystem::path& input,
                                   const std::filesystem::path& file,
                                   const LoadOptions& options = {});

  /// One of host_names(), or empty.
  [[nodiscard]] const std::string& host() const;
  /// The shader is too broken to be sure of its host, so earlier surroundings may be better.
  [[nodiscard]] bool is_guess() const;

  /// For the library's own use.
  struct State;

 private:
  friend class NameIndex;
  std::shared_ptr<const State> state_;
};

struct Completions {
  std::size_t start = 0;        ///< Of the word that one of them would replace.
  std::vector<CodeName> names;  ///< The best first, and one for each name.
};

/// A call whose arguments are being written.
struct Call {
  std::vector<CodeName> overloads;  ///< One that has enough parameters comes first.
  std::size_t argument = 0;         ///< From 0.
};

/// The names in one state of a source's text. It is quick enough to make for each key. Offsets
/// count the bytes of that text.
class NameIndex {
 public:
  NameIndex(const Surroundings& surroundings, std::string_view text);

  /// The names in scope that suit the word before `offset`, or all of them if there is no word.
  /// There are none in a comment or a number.
  [[nodiscard]] Completions complete(std::size_t offset) const;
  /// What the word at `offset` means, with one entry for each overload. For the path of an
  /// `#include`, the entry's definition is the start of that file.
  [[nodiscard]] std::vector<CodeName> look_up(std::size_t offset) const;
  /// The innermost call of a known function that is open at `offset`.
  [[nodiscard]] std::optional<Call> call_at(std::size_t offset) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace whorl
