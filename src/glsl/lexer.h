#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "glsl/token.h"

namespace whorl::glsl {

struct Comment {
  std::string_view text;  ///< Without its markers.
  Place place;
  bool starts_line = false;
};

struct Lexed {
  Tokens tokens;
  std::vector<Comment> comments;
  std::optional<Place> unclosed_comment;
};

/// Splits text whose lines end in "\n". Lines that end in a backslash are joined in `storage`,
/// which the result refers to; places are offsets into `text` itself. It accepts any bytes.
Lexed lex(std::string_view text, std::uint32_t file, std::string& storage);

/// How many bytes of blanks `text` starts with. The end of a line is not a blank.
std::size_t blanks_length(std::string_view text);

/// Text that was copied from a web page, with its unusual spaces and minus signs made plain.
std::string with_plain_spaces(std::string_view text);

/// The value of a number token, whatever its suffix.
double number_value(const Token& token);

}  // namespace whorl::glsl
