#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/memory.h"
#include "glsl/error_list.h"
#include "glsl/lexer.h"
#include "whorl/diagnostic.h"

namespace whorl::glsl {

struct SourceFile {
  std::string name;  ///< As messages show it.
  std::string text;  ///< With no byte-order mark, and every line ending in "\n".
  std::optional<std::filesystem::path> folder;  ///< Where its includes are looked for first.
  std::vector<std::uint32_t> line_starts;
  Tokens tokens;
  std::vector<Comment> comments;
};

/// Owns every text that one shader's tokens refer to, and maps them back to the user's files.
class Sources {
 public:
  /// With `errors`, which outlives the reading, `report` adds to it and does not throw.
  explicit Sources(ErrorList* errors = nullptr);
  Sources(const Sources&) = delete;
  Sources& operator=(const Sources&) = delete;

  /// Takes a file's bytes as they were saved. Throws Failure past the size limit.
  const SourceFile& add(std::string name, std::string_view bytes,
                        std::optional<std::filesystem::path> folder = {});
  /// Marks the number that starts there, in the file that was added last.
  void make_live(int line, int column);
  /// The tokens of text that Whorl wrote. Faults in them are reported at `place`, if it is given.
  Tokens generate(std::string_view text, Place place = {});
  /// A copy that lives as long as the tokens do.
  std::string_view keep(std::string text);

  [[nodiscard]] const SourceFile& file(Place place) const { return files_[place.file]; }
  [[nodiscard]] int line(Place place) const;
  /// Nothing for text that Whorl wrote.
  [[nodiscard]] std::optional<SourceLocation> locate(Place place) const;
  /// Where the place is not the user's, this names only the first file.
  [[nodiscard]] std::optional<SourceLocation> blame(Place place) const;
  /// For keeping in bulk: a very long line is not quoted.
  [[nodiscard]] std::optional<SourceLocation> locate_briefly(Place place) const;
  /// Throws Failure if the token is past the limit on length.
  void check_length(const Token& token) const;
  /// Throws Failure, at `blame(place)`.
  [[noreturn]] void fail(Place place, const std::string& message,
                         Code code = Code::shader_error) const;
  /// An error after which the caller can go on. Without an ErrorList it is thrown.
  void report(Place place, const std::string& message) const;
  /// Null if reading stops at the first error.
  [[nodiscard]] ErrorList* errors() const { return errors_; }

 private:
  ErrorList* errors_;
  Reservation memory_;
  std::deque<SourceFile> files_;
  std::deque<std::string> kept_;
  std::size_t bytes_ = 0;
};

}  // namespace whorl::glsl
