#include "glsl/lexer.h"

#include <array>
#include <charconv>
#include <utility>

#include "base/text.h"

namespace whorl::glsl {
namespace {

/// Longest first.
constexpr auto long_symbols = std::to_array<std::string_view>(
    {"<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
     "||",  "^^",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"});
constexpr std::string_view short_symbols = "()[]{}.,;:?+-*/%<>=!~&|^#";

/// Text copied from a web page has no-break, thin and wide spaces. The second is Latin-1's.
constexpr auto spaces = std::to_array<std::string_view>(
    {"\u00A0", "\xA0", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006",
     "\u2007", "\u2008", "\u2009", "\u200A", "\u202F", "\u205F", "\u3000"});
/// It also has characters with no width, and files that were joined have more byte-order marks.
constexpr auto invisibles = std::to_array<std::string_view>(
    {"\u00AD", "\u200B", "\u200C", "\u200D", "\u200E", "\u2060", "\uFEFF"});
constexpr std::string_view minus_sign = "\u2212";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_word_part(char c) { return is_letter(c) || is_digit(c); }
bool is_hexadecimal(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X");
}

template <std::size_t Count>
std::size_t prefix_length(std::string_view text, const std::array<std::string_view, Count>& all) {
  for (const std::string_view one : all) {
    if (text[0] == one[0] && text.starts_with(one)) return one.size();
  }
  return 0;
}

class Lexer {
 public:
  Lexer(std::string_view text, std::uint32_t file, std::string& storage) : file_(file) {
    for (std::size_t end = text.find("\\\n"); end != std::string::npos; end = text.find("\\\n")) {
      storage += text.substr(0, end);
      joins_.push_back(storage.size());
      text.remove_prefix(end + 2);
    }
    storage += text;
    text_ = storage;
  }

  Lexed run() && {
    while (at_ < text_.size()) {
      if (!skip_space()) add_token();
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

  [[nodiscard]] std::size_t end_of(std::size_t at, bool (*belongs)(char)) const {
    while (belongs(peek(at))) ++at;
    return at;
  }

  /// Blanks after a backslash cannot be seen, so they do not count.
  [[nodiscard]] bool ends_line(std::size_t at) const {
    const std::size_t next = at + blanks_length(text_.substr(at));
    return next == text_.size() || text_[next] == '\n';
  }

  Place place() {
    while (joins_passed_ < joins_.size() && joins_[joins_passed_] <= at_) ++joins_passed_;
    return {file_, static_cast<std::uint32_t>(at_ + (2 * joins_passed_))};
  }

  bool skip_space() {
    const std::string_view rest = text_.substr(at_);
    if (rest[0] == '\n') {
      starts_line_ = true;
      ++at_;
    } else if (rest.starts_with("//")) {
      add_comment("\n", 0);
    } else if (rest.starts_with("#region") || rest.starts_with("#endregion")) {
      at_ = std::min(text_.find('\n', at_), text_.size());  // GameMaker's editor folds text here.
    } else if (rest.starts_with("/*")) {
      if (rest.find("*/", 2) == std::string::npos) result_.unclosed_comment = place();
      add_comment("*/", 2);
    } else if (const std::size_t length = blanks_length(rest)) {
      at_ += length;
    } else if (rest[0] == '\\' && ends_line(at_ + 1)) {
      at_ = std::min(text_.find('\n', at_), text_.size()) + 1;
    } else {
      return false;
    }
    follows_space_ = true;
    return true;
  }

  void add_comment(std::string_view ending, std::size_t consumed) {
    const std::size_t end = std::min(text_.find(ending, at_ + 2), text_.size());
    result_.comments.push_back({text_.substr(at_ + 2, end - at_ - 2), place(), starts_line_});
    at_ = end + consumed;
  }

  [[nodiscard]] std::size_t end_of_number() const {
    if (is_hexadecimal(text_.substr(at_))) return end_of(at_, is_word_part);
    std::size_t end = end_of(at_, is_digit);
    if (peek(end) == '.') end = end_of(end + 1, is_digit);
    const bool signed_exponent = (peek(end) == 'e' || peek(end) == 'E') &&
                                 (peek(end + 1) == '+' || peek(end + 1) == '-') &&
                                 is_digit(peek(end + 2));
    return end_of(signed_exponent ? end + 2 : end, is_word_part);
  }

  [[nodiscard]] bool follows_include() const {
    const Tokens& tokens = result_.tokens;
    const Token& hash = token_at(tokens, tokens.size() - 2);
    return !starts_line_ && hash.is("#") && hash.starts_line && tokens.back().is("include");
  }

  [[nodiscard]] std::pair<Token::Kind, std::size_t> next_token() const {
    const char first = text_[at_];
    if (is_letter(first)) return {Token::Kind::word, end_of(at_, is_word_part)};
    if (is_digit(first) || (first == '.' && is_digit(peek(at_ + 1)))) {
      return {Token::Kind::number, end_of_number()};
    }
    if ((first == '"' || first == '<') && follows_include()) {
      const std::size_t end = text_.find_first_of(first == '"' ? "\"\n" : ">\n", at_ + 1);
      if (end != std::string::npos && text_[end] != '\n') return {Token::Kind::path, end + 1};
    }
    if (const std::size_t length = prefix_length(text_.substr(at_), long_symbols)) {
      return {Token::Kind::symbol, at_ + length};
    }
    if (short_symbols.contains(first)) return {Token::Kind::symbol, at_ + 1};
    return {Token::Kind::stray, end_of(at_ + 1, [](char c) { return (c & 0xC0) == 0x80; })};
  }

  void add_token() {
    const auto [kind, end] = next_token();
    result_.tokens.push_back({.text = text_.substr(at_, end - at_),
                              .place = place(),
                              .kind = kind,
                              .starts_line = std::exchange(starts_line_, false),
                              .follows_space = std::exchange(follows_space_, false)});
    at_ = end;
  }

  std::string_view text_;
  std::uint32_t file_;
  std::vector<std::size_t> joins_;
  std::size_t joins_passed_ = 0;
  std::size_t at_ = 0;
  bool starts_line_ = true;
  bool follows_space_ = false;
  Lexed result_;
};

}  // namespace

Lexed lex(std::string_view text, std::uint32_t file, std::string& storage) {
  return Lexer(text, file, storage).run();
}

std::size_t blanks_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size()) {
    const std::string_view rest = text.substr(at);
    std::size_t length = std::string_view(" \t\v\f").contains(rest[0]) ? 1 : 0;
    if ((rest[0] & 0x80) != 0)
      length = prefix_length(rest, spaces) + prefix_length(rest, invisibles);
    if (length == 0) break;
    at += length;
  }
  return at;
}

std::string with_plain_spaces(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = std::max<std::size_t>(character_length(text), 1);
    const std::string_view character = text.substr(0, length);
    text.remove_prefix(length);
    if (length == 1 && (character[0] & 0x80) == 0) {
      result += character;
    } else if (prefix_length(character, spaces) > 0) {
      result += ' ';
    } else if (prefix_length(character, invisibles) == 0) {
      result += character == minus_sign ? "-" : character;
    }
  }
  return result;
}

double number_value(const Token& token) {
  const bool hexadecimal = is_hexadecimal(token.text);
  const std::string_view digits = token.text.substr(hexadecimal ? 2 : 0);
  double value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value,
                  hexadecimal ? std::chars_format::hex : std::chars_format::general);
  return value;
}

}  // namespace whorl::glsl
