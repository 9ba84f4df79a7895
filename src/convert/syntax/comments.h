#pragma once

#include <map>
#include <string>
#include <vector>

#include "convert/syntax/tree.h"

namespace whorl::convert {

/// Hands out the comments of a shader's files to the statements that the parser meets, in order.
class CommentReader {
 public:
  /// `heading` gets the comments that each file starts with, and every licence. `sources` is null
  /// for text without comments.
  CommentReader(const glsl::Sources* sources, std::vector<std::string>& heading)
      : sources_(sources), heading_(heading) {}

  /// Those that stand just before the token at `start`. `previous` is the token before that.
  Comments before(glsl::Place start, glsl::Place previous);
  /// The one that follows the token at `end` on its line.
  std::string after(glsl::Place end);
  /// The one on the line that defines this macro, in the file of `use`.
  [[nodiscard]] std::string of_macro(std::string_view name, glsl::Place use) const;
  /// Looks for licences in the rest of each file.
  void finish();

 private:
  /// The next comment and those that follow it with no token between.
  std::vector<std::string> take_group(const glsl::SourceFile& file, std::size_t& next) const;
  void add_to_heading(const std::vector<std::string>& lines);

  const glsl::Sources* sources_;
  std::vector<std::string>& heading_;
  std::map<std::uint32_t, std::size_t> next_;  ///< By file: its first comment that is not yet read.
};

}  // namespace whorl::convert
