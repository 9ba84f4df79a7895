#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace whorl::glsl {

/// A byte of one of a shader's Sources. File 0 is text that Whorl wrote.
struct Place {
  std::uint32_t file = 0;
  std::uint32_t offset = 0;
};

struct Token {
  enum class Kind : std::uint8_t {
    word,
    number,
    symbol,
    path,   ///< What follows `#include`, with its quotes or angle brackets.
    stray,  ///< A character that has no meaning in GLSL.
  };

  std::string_view text;  ///< Owned by the Sources.
  Place place;            ///< For a macro's body, where the macro was used.
  Kind kind = Kind::symbol;
  bool starts_line = false;
  bool follows_space = false;
  bool frozen = false;  ///< A macro's name, met within its own expansion: it never expands.
  bool live = false;    ///< A number that is to become a uniform.

  [[nodiscard]] bool is(std::string_view spelling) const { return text == spelling; }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> spellings) const {
    return std::ranges::contains(spellings, text);
  }
  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
};

using Tokens = std::vector<Token>;

/// The token at `index`, or an empty one outside the list.
inline const Token& token_at(const Tokens& tokens, std::size_t index) {
  static constexpr Token none;
  return index < tokens.size() ? tokens[index] : none;
}

inline void append(Tokens& tokens, const Tokens& more) { tokens.append_range(more); }

/// The tokens of each line that has any.
inline std::vector<std::span<const Token>> lines_of(const Tokens& tokens) {
  std::vector<std::span<const Token>> lines;
  for (auto start = tokens.begin(); start != tokens.end();) {
    const auto end = std::find_if(start + 1, tokens.end(), std::mem_fn(&Token::starts_line));
    lines.emplace_back(std::exchange(start, end), end);
  }
  return lines;
}

inline bool mentions(const Tokens& tokens, std::string_view spelling) {
  return std::ranges::contains(tokens, spelling, &Token::text);
}

}  // namespace whorl::glsl
