#include "hosts/default_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <ranges>
#include <span>

#include "base/color.h"
#include "base/text.h"
#include "glsl/lexer.h"
#include "hosts/comments.h"

namespace whorl::hosts {
namespace {

/// Some bytes of a source, and what takes their place.
struct Splice {
  std::size_t start = 0;
  std::size_t end = 0;
  std::string text;
};

/// In the order of the source. None if the default cannot go there.
using Splices = std::vector<Splice>;
using TokenSpan = std::span<const glsl::Token>;

/// The text with "\n" ending each line, and with every byte where it was.
std::string with_plain_endings(std::string_view bytes) {
  std::string text(bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.replace(0, 3, "   ");
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r') text[i] = text[i + 1] == '\n' ? ' ' : '\n';
  }
  return text;
}

std::size_t end_of_token(const glsl::Token& token) {
  return token.place.offset + token.text.size();
}

std::string number_literal(double number, std::string_view type) {
  if (type.starts_with('b')) return number != 0 ? "true" : "false";
  const bool is_whole = type.starts_with('i') || type.starts_with('u');
  if (is_whole && number == std::trunc(number))
    return fmt::format("{:.0f}{}", number, type.starts_with('u') ? "u" : "");
  const std::string digits = fmt::format("{}", static_cast<float>(number));
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string literal_list(const NewDefault& value) {
  std::vector<std::string> all;
  all.reserve(value.numbers.size());
  for (const double number : value.numbers)
    all.push_back(number_literal(number, value.parameter.type));
  return fmt::format("{}", fmt::join(all, ", "));
}

std::string glsl_literal(const NewDefault& value) {
  if (value.numbers.size() == 1) return literal_list(value);
  return fmt::format("{}({})", value.parameter.type, literal_list(value));
}

/// Puts the numbers in the places of the first that these tokens have, and leaves those that are
/// right already as they are spelt. Nothing if there are too few, or if any arithmetic comes first.
std::optional<Splices> renumber(TokenSpan tokens, const NewDefault& value) {
  Splices splices;
  auto wanted = value.numbers.begin();
  for (std::size_t i = 0; i < tokens.size() && wanted != value.numbers.end(); ++i) {
    const std::size_t start = tokens[i].place.offset;
    const bool is_negative = tokens[i].is("-") && i + 1 < tokens.size();
    const glsl::Token& token = tokens[i += is_negative ? 1 : 0];
    const bool is_number = token.kind == glsl::Token::Kind::number;
    if (is_number || token.is_any({"true", "false"})) {
      const double old = is_number ? glsl::number_value(token) : token.is("true") ? 1 : 0;
      if (static_cast<float>(is_negative ? -old : old) != static_cast<float>(*wanted))
        splices.push_back(
            {start, end_of_token(token), number_literal(*wanted, value.parameter.type)});
      ++wanted;
    } else if (!token.is_any({"(", "[", "{", ","}) &&
               (!token.is_word() || i + 1 >= tokens.size() || !tokens[i + 1].is("("))) {
      return std::nullopt;
    }
  }
  if (wanted != value.numbers.end() || value.numbers.empty()) return std::nullopt;
  return splices;
}

/// The same where `tokens` are one whole value, which otherwise gives way to `whole`.
Splices rewrite_value(TokenSpan tokens, const NewDefault& value, std::string whole) {
  const auto is_sum = [](const glsl::Token& one) { return one.is_any({"+", "*", "/", "?", ":"}); };
  const auto is_number = [](const glsl::Token& one) {
    return one.kind == glsl::Token::Kind::number || one.is_any({"true", "false"});
  };
  const bool is_list = std::ranges::none_of(tokens, is_sum) &&
                       std::ranges::count_if(tokens, is_number) == std::ssize(value.numbers);
  if (const auto splices = is_list ? renumber(tokens, value) : std::nullopt) return *splices;
  return {{tokens.front().place.offset, end_of_token(tokens.back()), std::move(whole)}};
}

/// What a parameter's comment says besides its default, fit to follow another in a block comment.
std::string after_default(std::string_view comment) {
  const std::string given = parse_parameter_comment(comment).default_value.value_or("");
  if (const std::size_t at = comment.find(given); looks_like_value(given) && at != comment.npos)
    comment.remove_prefix(at + given.size());
  std::string rest(trimmed(comment));
  for (auto at = rest.find("*/"); at != rest.npos; at = rest.find("*/")) rest.insert(at + 1, " ");
  return rest.empty() || rest.starts_with(';') ? rest : " " + rest;
}

/// Finds the ways to write one default into one text.
class DefaultWriter {
 public:
  DefaultWriter(std::string_view bytes, int line, int column, const NewDefault& value)
      : bytes_(bytes), text_(with_plain_endings(bytes)), value_(value) {
    for (; line > 1 && line_start_ < text_.size(); --line)
      line_start_ = std::min(text_.find('\n', line_start_), text_.size() - 1) + 1;
    line_end_ = std::min(text_.find('\n', line_start_), text_.size());
    near_ = std::min(line_start_ + std::max(column - 1, 0), line_end_);
  }

  std::optional<Splices> write(DefaultPlace place) {
    if (value_.numbers.empty() && place != DefaultPlace::comment) return std::nullopt;
    if (place == DefaultPlace::isf_header) return in_isf_header();
    const std::optional<std::size_t> name = find_name();
    if (!name) return std::nullopt;
    if (place == DefaultPlace::stored) {
      const std::size_t after = *name + value_.parameter.name.size();
      const std::size_t start = std::min(text_.find_first_not_of("\"' \t=", after), text_.size());
      return renumber(lex_part(start, text_.size()).tokens, value_);
    }
    const glsl::Lexed code = lex_part(*name, is_directive() ? line_end_ : text_.size());
    return place == DefaultPlace::comment
               ? in_comment(code, *name)
               : in_initialiser(code.tokens, place == DefaultPlace::new_initialiser);
  }

 private:
  /// Its places count from the start of the whole text.
  glsl::Lexed lex_part(std::size_t start, std::size_t end) {
    glsl::Lexed part =
        glsl::lex(std::string_view(text_).substr(start, end - start), 0, storage_.emplace_back());
    for (glsl::Token& token : part.tokens) token.place.offset += start;
    for (glsl::Comment& comment : part.comments) comment.place.offset += start;
    return part;
  }

  [[nodiscard]] bool is_directive() const {
    return trimmed(std::string_view(text_).substr(line_start_)).starts_with('#');
  }

  /// A shader within a script's string has columns of its own, so the nearest one counts.
  [[nodiscard]] std::optional<std::size_t> find_name() const {
    const std::string& name = value_.parameter.name;
    const auto is_letter = [&](std::size_t at) {
      return at < text_.size() && is_identifier(std::string("_") + text_[at]);
    };
    const auto distance = [&](std::size_t at) { return at < near_ ? near_ - at : at - near_; };
    std::optional<std::size_t> best;
    for (auto at = text_.find(name, line_start_); at < line_end_; at = text_.find(name, at + 1)) {
      if (is_letter(at - 1) || is_letter(at + name.size())) continue;
      if (!best || distance(at) < distance(*best)) best = at;
    }
    return best;
  }

  /// The first of `stops` after `start` that is outside all brackets.
  static std::size_t find_stop(TokenSpan tokens, std::size_t start,
                               std::initializer_list<std::string_view> stops) {
    int depth = 0;
    for (; start < tokens.size() && (depth > 0 || !tokens[start].is_any(stops)); ++start) {
      depth += static_cast<int>(tokens[start].is_any({"(", "[", "{"})) -
               static_cast<int>(tokens[start].is_any({")", "]", "}"}));
    }
    return start;
  }

  /// Where the name, its array size and Godot's hints end. `tokens` start at the name.
  static std::size_t end_of_declarator(TokenSpan tokens) {
    const std::size_t end = find_stop(tokens, 1, {"=", ",", ";", ":", "in", "step"});
    const bool has_hints = end < tokens.size() && tokens[end].is(":");
    return has_hints ? find_stop(tokens, end, {"=", ";"}) : end;
  }

  [[nodiscard]] std::optional<Splices> in_initialiser(TokenSpan tokens, bool is_new) const {
    const bool is_macro = is_directive() && value_.parameter.is_knob;
    const std::size_t sign = is_macro ? 0 : end_of_declarator(tokens);
    const bool has_one = is_macro || (sign < tokens.size() && tokens[sign].is("="));
    if (has_one == is_new) return std::nullopt;
    if (is_new) {
      const std::size_t at = end_of_token(tokens[sign - 1]);
      return Splices{{at, at, " = " + glsl_literal(value_)}};
    }
    const std::size_t end = find_stop(tokens, sign + 1, {",", ";", "in", "step"});
    if (end == sign + 1) return std::nullopt;
    return rewrite_value(tokens.subspan(sign + 1, end - sign - 1), value_, glsl_literal(value_));
  }

  /// The value as a comment would have it, before `rest`. Nothing if it would not be read back.
  [[nodiscard]] std::optional<std::string> comment_value(std::string_view rest) const {
    std::string text = read_color(value_.text) || value_.numbers.empty()
                           ? std::string(trimmed(value_.text))
                           : glsl_literal(value_);
    std::ranges::replace(text, '\n', ';');
    if (contains_any(text, {"*/"})) return std::nullopt;
    for (const std::string& spelt : {text, "(" + text + ")"}) {
      for (const char* separator : {"", ";"}) {
        const Parameter read =
            parse_parameter_comment(fmt::format("= {}{}{}", spelt, separator, rest));
        if (read.default_value == spelt && looks_like_value(spelt)) return spelt + separator;
      }
    }
    return std::nullopt;
  }

  std::optional<Splices> change_comment(const glsl::Comment& comment) {
    const std::size_t start = comment.place.offset + 2;
    const std::string_view old = std::string_view(text_).substr(start, comment.text.size());
    const std::string given = parse_parameter_comment(old).default_value.value_or("");
    if (const std::size_t at = old.find(given); looks_like_value(given) && at != old.npos) {
      const std::optional<std::string> text = comment_value(old.substr(at + given.size()));
      if (!text) return std::nullopt;
      return rewrite_value(lex_part(start + at, start + at + given.size()).tokens, value_, *text);
    }
    const std::string gap = old.starts_with(' ') || old.empty() ? "" : " ";
    const std::optional<std::string> text = comment_value(gap + std::string(old));
    if (!text) return std::nullopt;
    return Splices{{start, start, " = " + *text + gap}};
  }

  std::optional<Splices> in_comment(const glsl::Lexed& code, std::size_t name) {
    const glsl::Tokens& tokens = code.tokens;
    const std::size_t end = find_stop(tokens, 1, {",", ";"});
    if (value_.parameter.is_knob || is_directive() || end == tokens.size()) return std::nullopt;
    const auto comment_behind = [&](const glsl::Token& token) {
      const std::size_t after = end_of_token(token);
      const std::size_t at = after + glsl::blanks_length(std::string_view(text_).substr(after));
      return std::ranges::find(code.comments, at,
                               [](const glsl::Comment& one) { return one.place.offset; });
    };
    // A comment after the semicolon serves every name before it.
    const std::size_t before = text_.find_last_of(",;", name);
    const bool shares_comment =
        tokens[end].is(";") && before < name && text_[before] == ',' &&
        !contains_any(text_.substr(before, name - before), {"uniform", "extern"});
    const glsl::Token& last = tokens[find_stop(tokens, 1, {"=", ",", ";"}) - 1];
    auto comment = comment_behind(last);
    if (comment == code.comments.end() && !shares_comment) comment = comment_behind(tokens[end]);
    if (comment != code.comments.end()) return change_comment(*comment);

    // A comment of its own hides the shared one, so it takes that one's range and description.
    const std::size_t semicolon = find_stop(tokens, 1, {";"});
    if (semicolon < tokens.size()) comment = comment_behind(tokens[semicolon]);
    const std::string rest = comment != code.comments.end() ? after_default(comment->text) : "";
    const bool ends_line = end + 1 == tokens.size() || tokens[end + 1].starts_line;
    const bool is_own_line = ends_line && !shares_comment && tokens[end].is(";");
    const std::optional<std::string> text = comment_value(rest + " ");
    if (!text) return std::nullopt;
    const std::size_t at = end_of_token(is_own_line ? tokens[end] : last);
    return Splices{{at, at, is_own_line ? " // = " + *text : " /* = " + *text + rest + " */"}};
  }

  /// The header's strings and signs, with a word for each number.
  [[nodiscard]] std::vector<std::string_view> header_words() const {
    std::string_view rest = std::string_view(text_).substr(near_);
    rest = rest.substr(0, rest.find("*/"));
    std::vector<std::string_view> words;
    while (!(rest = trimmed(rest)).empty()) {
      std::size_t length = std::max<std::size_t>(rest.find_first_of("{}[]:,\" \t\n"), 1);
      if (rest.starts_with('"')) {
        while (length < rest.size() && rest[length] != '"') length += rest[length] == '\\' ? 2 : 1;
        ++length;
      }
      rest.remove_prefix(words.emplace_back(rest.substr(0, length)).size());
    }
    return words;
  }

  std::optional<Splices> in_isf_header() {
    const std::vector<std::string_view> words = header_words();
    const std::string quoted = '"' + value_.parameter.name + '"';
    const auto named = std::ranges::search(
        words, std::initializer_list<std::string_view>{"\"NAME\"", ":", quoted});
    if (named.empty()) return std::nullopt;
    const auto offset = [&](std::string_view word) {
      return static_cast<std::size_t>(word.data() - text_.data());
    };
    const std::string json =
        value_.numbers.size() == 1 ? literal_list(value_) : "[" + literal_list(value_) + "]";
    // An input's object has no other object in it.
    const auto open = std::find(std::reverse_iterator(named.begin()), words.rend(), "{").base();
    const auto close = std::find(open, words.end(), "}");
    const auto key = std::find(open, close, "\"DEFAULT\"");
    if (close - key > 2) {
      const auto last = key[2] == "[" ? std::min(std::find(key, close, "]"), close - 1) : key + 2;
      const std::size_t end = offset(*last) + last->size();
      return rewrite_value(lex_part(offset(key[2]), end).tokens, value_, json);
    }
    const std::size_t start = offset(named.front());
    const std::size_t gap = text_.find_last_not_of(" \t\n", start - 1) + 1;
    const std::size_t at = offset(named.back()) + quoted.size();
    return Splices{{at, at,
                    fmt::format(",{}\"DEFAULT\": {}",
                                gap < start ? bytes_.substr(gap, start - gap) : " ", json)}};
  }

  std::string_view bytes_;
  std::string text_;
  const NewDefault& value_;
  std::deque<std::string> storage_;
  std::size_t line_start_ = 0;
  std::size_t line_end_ = 0;
  std::size_t near_ = 0;
};

}  // namespace

std::optional<std::string> with_default(std::string_view bytes, int line, int column,
                                        DefaultPlace place, const NewDefault& value) {
  const std::optional<Splices> splices = DefaultWriter(bytes, line, column, value).write(place);
  if (!splices) return std::nullopt;
  std::string result(bytes);
  for (const auto& one : *splices | std::views::reverse)
    result.replace(one.start, one.end - one.start, one.text);
  return result;
}

}  // namespace whorl::hosts
