#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "glsl/lexer.h"
#include "writing/symbol.h"

namespace whorl::writing {

/// One text, with all that it declares. It is not preprocessed, so both sides of an `#if` count.
class ScannedText {
 public:
  /// It accepts any bytes. If `file` is not empty, each symbol has its definition there.
  ScannedText(std::string_view text, std::string file);
  ScannedText(const ScannedText&) = delete;
  ScannedText& operator=(const ScannedText&) = delete;

  /// All of them, with the directives.
  [[nodiscard]] const glsl::Tokens& tokens() const { return lexed_.tokens; }
  /// In the text's order.
  [[nodiscard]] const Symbols& symbols() const { return symbols_; }
  [[nodiscard]] bool in_comment(std::size_t offset) const;

 private:
  /// Notes the macros, and returns the tokens of the code.
  glsl::Tokens read_directives();
  void add_macro(std::span<const glsl::Token> line);
  void add_declarations(const glsl::Tokens& code);
  /// Gives the symbol its place and its comment.
  void add(Symbol symbol, bool takes_comment_above);
  [[nodiscard]] int line_of(std::size_t offset) const;
  [[nodiscard]] std::string comment_for(std::size_t offset, bool looks_above) const;

  std::string file_;
  std::size_t size_;
  std::string storage_;
  glsl::Lexed lexed_;
  std::vector<std::size_t> line_starts_ = {0};
  Symbols symbols_;
};

}  // namespace whorl::writing
