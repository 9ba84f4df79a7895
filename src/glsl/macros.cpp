#include "glsl/macros.h"

#include <fmt/core.h>

#include <optional>
#include <string>
#include <utility>

#include "glsl/limits.h"

namespace whorl::glsl {

/// Tokens still to be scanned: the input, with unfinished expansions stacked on it.
class Macros::Stream {
 public:
  explicit Stream(std::span<const Token> input) : levels_{{.rest = input}} {}

  void push(Tokens tokens, Macro& macro) {
    macro.expanding = true;
    Level& level = levels_.emplace_back(Level{.owned = std::move(tokens), .macro = &macro});
    level.rest = level.owned;
  }

  /// Null at the end. Looking past an expansion's last token ends that expansion.
  const Token* peek() {
    while (levels_.size() > 1 && levels_.back().rest.empty()) {
      levels_.back().macro->expanding = false;
      levels_.pop_back();
    }
    return levels_.back().rest.empty() ? nullptr : levels_.back().rest.data();
  }

  std::optional<Token> take() {
    const Token* token = peek();
    if (token == nullptr) return std::nullopt;
    if (levels_.size() == 1) reached_ = token->place;
    levels_.back().rest = levels_.back().rest.subspan(1);
    return *token;
  }

  bool take_if(std::string_view spelling) {
    const Token* token = peek();
    return token != nullptr && token->is(spelling) && take();
  }

  /// How far the input itself has been read.
  [[nodiscard]] Place reached() const { return reached_; }

 private:
  struct Level {
    std::span<const Token> rest;
    Tokens owned;
    Macro* macro = nullptr;
  };
  std::vector<Level> levels_;
  Place reached_;
};

void Macros::define(std::span<const Token> line) {
  const Token& name = line[0];
  if (!name.is_word()) sources_.fail(name.place, "a macro's name must start with a letter");
  Macro macro{.takes_arguments = line.size() > 1 && line[1].is("(") && !line[1].follows_space};
  std::unordered_map<std::string_view, int> parameters;
  std::size_t at = 1;
  if (macro.takes_arguments) {
    for (at = 2; at < line.size() && !line[at].is(")"); ++at) {
      const bool name_is_due = at % 2 == 0;
      if (name_is_due ? !line[at].is_word() : !line[at].is(",")) {
        sources_.fail(line[at].place, "a macro's parameters are names, with commas between them");
      }
      if (name_is_due) parameters[line[at].text] = static_cast<int>(macro.parameter_count++);
    }
    if (at++ == line.size()) sources_.fail(line[1].place, "this '(' is never closed");
  }
  for (const Token& token : line.subspan(at)) {
    const auto parameter = parameters.find(token.text);
    macro.body.push_back(token);
    macro.parameter_at.push_back(parameter == parameters.end() ? -1 : parameter->second);
  }
  macros_[name.text] = std::move(macro);
}

bool Macros::is_defined(std::string_view name) const {
  return macros_.contains(name) || name == "__LINE__" || name == "__FILE__";
}

void Macros::spend(std::size_t tokens, Place place) {
  spent_ += tokens;
  // The budget is asked once for many tokens, because this is called for each.
  constexpr std::int64_t step = 1 << 20;
  if (const auto bytes = static_cast<std::int64_t>(spent_ * sizeof(Token) * 2);
      bytes > memory_.bytes() + step) {
    memory_.resize(bytes, "expanding macros");
  }
  if (spent_ <= limits::tokens) return;
  sources_.fail(place,
                fmt::format("macros and includes expand past the limit of {} million tokens",
                            limits::tokens / 1'000'000),
                Code::limit);
}

Tokens Macros::expand(std::span<const Token> tokens, bool condition, int depth) {
  Tokens result;
  result.reserve(tokens.size());
  Stream stream(tokens);
  while (std::optional<Token> token = stream.take()) {
    const auto found = token->is_word() ? macros_.find(token->text) : macros_.end();
    if (condition && token->is("defined")) {
      result.push_back(read_defined(stream, *token));
    } else if (token->is("__LINE__")) {
      result.push_back(
          number(sources_.line(stream.reached()) + numbering.line_shift, token->place));
    } else if (token->is("__FILE__")) {
      result.push_back(number(numbering.file, token->place));
    } else if (found == macros_.end()) {
      result.push_back(*token);
    } else if (Macro& macro = found->second; (token->frozen |= macro.expanding) ||
                                             (macro.takes_arguments && !stream.take_if("("))) {
      result.push_back(*token);
    } else {
      const std::vector<Tokens> arguments = read_arguments(stream, *token, macro);
      stream.push(substitute(*token, macro, arguments, condition, depth), macro);
    }
  }
  return result;
}

std::vector<Tokens> Macros::read_arguments(Stream& stream, const Token& name, const Macro& macro) {
  if (!macro.takes_arguments) return {};
  std::vector<Tokens> arguments(1);
  for (int open = 1;;) {
    std::optional<Token> token = stream.take();
    if (!token) sources_.fail(name.place, fmt::format("'{}(' is never closed", name.text));
    spend(1, name.place);
    open += static_cast<int>(token->is("(")) - static_cast<int>(token->is(")"));
    if (open == 0) break;
    if (open == 1 && token->is(",")) {
      arguments.emplace_back();
      continue;
    }
    const auto found = macros_.find(token->text);
    token->frozen |= found != macros_.end() && found->second.expanding;
    arguments.back().push_back(*token);
  }
  if (macro.parameter_count == 0 && arguments.size() == 1 && arguments[0].empty()) return {};
  if (arguments.size() != macro.parameter_count) {
    sources_.report(
        name.place,
        fmt::format("the macro '{}' takes {} argument{}, not {}", name.text, macro.parameter_count,
                    macro.parameter_count == 1 ? "" : "s", arguments.size()));
    spend(macro.parameter_count, name.place);
    arguments.resize(macro.parameter_count, {number(1, name.place)});
  }
  return arguments;
}

Tokens Macros::substitute(const Token& name, const Macro& macro,
                          const std::vector<Tokens>& arguments, bool condition, int depth) {
  if (depth > limits::nesting) {
    sources_.fail(name.place,
                  fmt::format("macros are nested past the limit of {} levels", limits::nesting),
                  Code::limit);
  }
  spend(1 + macro.body.size(), name.place);
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  bool can_paste = false;  // False after an empty argument, which leaves nothing to paste onto.
  for (std::size_t i = 0; i < macro.body.size(); ++i) {
    if (macro.body[i].is("##")) continue;
    const bool pasted = token_at(macro.body, i - 1).is("##");
    Token own = macro.body[i];
    own.place = name.place;
    std::span<const Token> piece(&own, 1);
    if (const int index = macro.parameter_at[i]; index >= 0) {
      piece = arguments[index];
      if (!pasted && !token_at(macro.body, i + 1).is("##")) {
        if (!expanded[index]) expanded[index] = expand(piece, condition, depth + 1);
        piece = *expanded[index];
      }
      spend(piece.size(), name.place);
    }
    const bool joins = pasted && can_paste && !piece.empty();
    can_paste = !piece.empty() || (pasted && can_paste);
    if (joins) result.back() = paste(result.back(), piece[0]);
    result.insert(result.end(), piece.begin() + (joins ? 1 : 0), piece.end());
  }
  return result;
}

Token Macros::paste(const Token& left, const Token& right) {
  if (left.live || right.live) sources_.fail(left.place, "'##' needs a constant");
  const std::string text = std::string(left.text) + std::string(right.text);
  spend(text.size(), left.place);
  const Tokens joined = sources_.generate(text, left.place);
  if (joined.size() != 1) {
    sources_.report(left.place, fmt::format("'##' cannot join '{:.40}' and '{:.40}' into one token",
                                            left.text, right.text));
    return left;
  }
  sources_.check_length(joined[0]);
  return joined[0];
}

Token Macros::read_defined(Stream& stream, const Token& word) {
  const bool bracketed = stream.take_if("(");
  const std::optional<Token> name = stream.take();
  if (!name || !name->is_word() || (bracketed && !stream.take_if(")"))) {
    sources_.fail(word.place, "'defined' takes one name");
  }
  return {
      .text = is_defined(name->text) ? "1" : "0", .place = word.place, .kind = Token::Kind::number};
}

Token Macros::number(std::int64_t value, Place place) {
  return {
      .text = sources_.keep(std::to_string(value)), .place = place, .kind = Token::Kind::number};
}

}  // namespace whorl::glsl
