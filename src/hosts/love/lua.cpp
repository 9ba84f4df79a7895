#include "hosts/love/lua.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <optional>

#include "base/error.h"
#include "base/text.h"

namespace whorl::hosts::love {
namespace {

/// For all the strings that are put together from one file.
constexpr std::size_t joined_megabytes = 64;

struct LuaToken {
  enum class Kind : std::uint8_t { symbol, word, number, string };
  Kind kind = Kind::symbol;
  std::string text;
  int line = 0;
  int column = 0;  ///< Of a string's first character.

  [[nodiscard]] bool is(std::string_view spelling) const {
    return kind != Kind::string && text == spelling;
  }
};

using Kind = LuaToken::Kind;

class LuaLexer {
 public:
  explicit LuaLexer(std::string_view text) : rest_(text) {}

  std::vector<LuaToken> run() {
    std::vector<LuaToken> tokens;
    while (!rest_.empty()) {
      if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0) {
        take(1);
      } else if (rest_.starts_with("--")) {
        take(2);
        if (!long_string()) take(rest_.find('\n'));
      } else {
        tokens.push_back(next_token());
      }
    }
    return tokens;
  }

 private:
  std::string take(std::size_t count) {
    std::string taken(rest_.substr(0, count));
    rest_.remove_prefix(taken.size());
    for (const char letter : taken) {
      line_ += letter == '\n' ? 1 : 0;
      column_ = letter == '\n' ? 1 : column_ + 1;
    }
    return taken;
  }

  [[nodiscard]] LuaToken start(Kind kind) const { return {kind, "", line_, column_}; }

  /// `[[...]]`, with any number of equals signs between each pair of brackets.
  std::optional<LuaToken> long_string() {
    if (!rest_.starts_with('[')) return std::nullopt;
    const std::size_t second = rest_.find_first_not_of('=', 1);
    if (second == std::string_view::npos || rest_[second] != '[') return std::nullopt;
    const std::string closer = "]" + std::string(second - 1, '=') + "]";
    take(closer.size());
    LuaToken token = start(Kind::string);
    token.text = take(rest_.find(closer));
    take(closer.size());
    return token;
  }

  LuaToken quoted_string() {
    const std::string quote = take(1);
    LuaToken token = start(Kind::string);
    for (std::string letter = take(1); !letter.empty() && letter != quote; letter = take(1)) {
      if (letter == "\\") {
        letter = take(1);
        if (letter == "n" || letter == "t" || letter == "r") letter = letter == "n" ? "\n" : " ";
      }
      token.text += letter;
    }
    return token;
  }

  LuaToken next_token() {
    if (std::optional<LuaToken> token = long_string()) return std::move(*token);
    if (rest_[0] == '"' || rest_[0] == '\'') return quoted_string();
    const auto is_digit = [&](std::size_t i) {
      return i < rest_.size() && rest_[i] >= '0' && rest_[i] <= '9';
    };
    const bool is_number = is_digit(0) || (rest_[0] == '.' && is_digit(1));
    std::size_t length = 0;
    for (; length < rest_.size(); ++length) {
      const auto letter = static_cast<unsigned char>(rest_[length]);
      const bool in_number =
          is_number && (letter == '.' || (letter == '-' && rest_[length - 1] == 'e'));
      if (std::isalnum(letter) == 0 && letter != '_' && !in_number) break;
    }
    LuaToken token = start(is_number ? Kind::number : length > 0 ? Kind::word : Kind::symbol);
    const bool is_pair = rest_.starts_with("..") || rest_.starts_with("==");
    token.text = take(length > 0 ? length : is_pair ? 2 : 1);
    return token;
  }

  std::string_view rest_;
  int line_ = 1;
  int column_ = 1;
};

class LuaScanner {
 public:
  explicit LuaScanner(std::string_view text) : tokens_(LuaLexer(text).run()) {}

  LuaFile run(bool (*is_wanted)(std::string_view)) {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if ((at(i).is("send") || at(i).is("sendColor")) && at(i + 2).kind == Kind::string) {
        read_value(at(i + 2).text, i + 4, ")");
      }
      if (at(i).is("defaults") && at(i + 1).is("=") && at(i + 2).is("{")) read_defaults(i + 3);
      if (at(i - 1).is("..")) continue;
      const Pieces pieces = joined_from(i);
      if (pieces.empty()) continue;
      if (at(i - 1).is("=") && at(i - 2).kind == Kind::word) constants_[at(i - 2).text] = pieces;
      // A name by itself only repeats a string that has been seen.
      if (at(i).kind != Kind::string && !at(i + 1).is("..")) continue;
      if (is_wanted(text_of(pieces, false))) {
        file_.strings.push_back({assigned_name(i), text_of(pieces, true)});
      }
    }
    return std::move(file_);
  }

 private:
  using Pieces = std::vector<const LuaToken*>;

  [[nodiscard]] const LuaToken& at(std::size_t index) const {
    static const LuaToken none;
    return index < tokens_.size() ? tokens_[index] : none;
  }

  void spend(std::size_t bytes) {
    if ((spent_ += bytes) <= joined_megabytes << 20) return;
    throw Failure(Code::limit, fmt::format("the Lua file's strings are past the limit of {} MB",
                                           joined_megabytes));
  }

  /// The literals that the expression at `i` joins, up to the first part that is not constant.
  Pieces joined_from(std::size_t i) {
    Pieces pieces;
    for (;; i += 2) {
      const LuaToken& token = at(i);
      if (token.kind == Kind::string || token.kind == Kind::number) {
        pieces.push_back(&token);
      } else if (const auto known = constants_.find(token.text); known != constants_.end()) {
        spend(known->second.size() * sizeof(LuaToken));
        pieces.append_range(known->second);
      } else {
        return pieces;
      }
      if (!at(i + 1).is("..")) return pieces;
    }
  }

  std::string text_of(const Pieces& pieces, bool padded) {
    std::string text;
    int line = 1;
    for (const LuaToken* piece : pieces) {
      const std::size_t before = text.size();
      if (padded && piece->kind == Kind::string && (piece->line > line || text.empty())) {
        text += std::string(piece->line - line, '\n') + std::string(piece->column - 1, ' ');
        line = piece->line;
      }
      text += piece->text;
      line += static_cast<int>(std::ranges::count(piece->text, '\n'));
      spend(text.size() - before);
    }
    return text;
  }

  /// NAME in `NAME = "..."`, `t["NAME"] = love.graphics.newShader("...")` and the like.
  [[nodiscard]] std::string assigned_name(std::size_t i) const {
    std::size_t sign = i - 1;
    while (at(sign).kind == Kind::word || at(sign).is(".") || at(sign).is("(")) --sign;
    if (!at(sign).is("=")) return "";
    return at(at(sign - 1).is("]") ? sign - 2 : sign - 1).text;
  }

  /// Reads numbers and tables of them from `i` up to `closer`, unless anything else comes first.
  void read_value(const std::string& name, std::size_t i, std::string_view closer) {
    LuaValue value = {.line = at(i).line};
    for (int depth = 0; depth > 0 || !(at(i).is(closer) || at(i).is("}")); ++i) {
      const bool starts_item = at(i - 1).is(",") || at(i - 1).is("{") || at(i - 1).is("=");
      const double sign = starts_item && at(i).is("-") ? -1 : 1;
      const LuaToken& token = at(sign < 0 ? ++i : i);
      const auto number =
          token.kind == Kind::number ? parse_number<double>(token.text) : std::nullopt;
      if (number || token.is("true") || token.is("false")) {
        value.numbers.push_back(sign * number.value_or(token.is("true") ? 1 : 0));
      } else if (token.is("{") || token.is("}")) {
        depth += token.is("{") ? 1 : -1;
      } else if (!token.is(",")) {
        return;
      }
    }
    if (!value.numbers.empty()) file_.values.try_emplace(name, std::move(value));
  }

  void read_defaults(std::size_t i) {
    for (int depth = 0; depth >= 0 && i < tokens_.size() && !at(i).is("defaults"); ++i) {
      depth += static_cast<int>(at(i).is("{")) - static_cast<int>(at(i).is("}"));
      if (depth == 0 && at(i + 1).is("=")) read_value(at(i).text, i + 2, ",");
    }
  }

  std::vector<LuaToken> tokens_;
  std::map<std::string, Pieces> constants_;
  std::size_t spent_ = 0;
  LuaFile file_;
};

}  // namespace

LuaFile read_lua(std::string_view text, bool (*is_wanted)(std::string_view)) {
  return LuaScanner(text).run(is_wanted);
}

}  // namespace whorl::hosts::love
