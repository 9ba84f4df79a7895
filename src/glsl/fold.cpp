#include "glsl/fold.h"

#include <map>
#include <ranges>
#include <set>
#include <unordered_map>

#include "glsl/constant.h"

namespace whorl::glsl {
namespace {

/// A shift-reduce parser that knows only constants. All other tokens stay on its stack, where they
/// tell which operator has the first claim on a constant.
class Folder {
 public:
  Folder(Tokens tokens, const Outline& outline, Sources& sources)
      : tokens_(std::move(tokens)), sources_(sources) {
    for (const Declaration& one : outline.declarations) {
      if (one.kind == Declaration::Kind::function) own_functions_.insert(one.name);
      if (one.kind != Declaration::Kind::member) declared_at_[one.name_at] = &one;
      if (one.storage == "const" && one.defined && !one.is_array) initialised_at_[one.end] = &one;
    }
  }

  Tokens run() && {
    for (next_ = 0; next_ < tokens_.size();) {
      shift();
      while (reduce()) {
      }
    }
    for (std::size_t i = 0; i < stack_.size(); ++i) {
      write(stack_[i], i + 1 < stack_.size() ? stack_[i + 1].first : tokens_.size());
    }
    return std::move(tokens_);
  }

 private:
  /// One token, or the tokens from `first` on that make a constant.
  struct Item {
    std::size_t first = 0;
    std::optional<Constant> value;
    bool needs_writing = false;  ///< Otherwise glslang reads the same value from the tokens.
  };

  /// Counts from the top of the stack.
  [[nodiscard]] const Item& item(std::size_t depth) const {
    static const Item none = {.first = SIZE_MAX};
    return depth < stack_.size() ? stack_[stack_.size() - 1 - depth] : none;
  }
  /// Empty for a constant.
  [[nodiscard]] const Token& token(std::size_t depth) const {
    return token_at(tokens_, item(depth).value ? SIZE_MAX : item(depth).first);
  }
  [[nodiscard]] bool ends_operand(std::size_t depth) const {
    const Token& last = token(depth);
    return last.kind == Token::Kind::symbol ? last.is_any({"", ")", "]", "++", "--"})
                                            : !last.is("return");
  }

  [[nodiscard]] std::optional<Constant> value_of(std::string_view name) const {
    for (const auto& scope : std::views::reverse(scopes_)) {
      if (const auto found = scope.find(name); found != scope.end()) return found->second;
    }
    return std::nullopt;
  }

  /// A parameter or a loop's counter hides a constant for longer than it should, which is harmless.
  void follow_scopes(const Token& current) {
    if (current.is("{")) scopes_.emplace_back();
    if (current.is("}") && scopes_.size() > 1) scopes_.pop_back();
    if (declared_at_.contains(next_)) scopes_.back()[current.text].reset();
    const auto ending = initialised_at_.find(next_);
    if (ending == initialised_at_.end() || !item(0).value) return;
    const Declaration& declared = *ending->second;
    const bool is_whole_initialiser = item(0).first == declared.name_end + 1;
    const bool is_loops_own = declared.in_loop || token_at(tokens_, declared.start - 1).is("(");
    if (is_whole_initialiser && !is_loops_own && type_of(*item(0).value) == declared.type) {
      scopes_.back()[declared.name] = item(0).value;
    }
  }

  void shift() {
    const Token& current = tokens_[next_];
    follow_scopes(current);
    Item shifted = {.first = next_++};
    if (current.kind == Token::Kind::number) {
      shifted.value = read_literal(current.text);
      shifted.needs_writing = shifted.value && !shifted.value->is_integer;
    } else if (current.is_word() && !token(0).is(".") && !token_at(tokens_, next_).is("(")) {
      shifted.value = value_of(current.text);
    }
    stack_.push_back(std::move(shifted));
  }

  bool replace(std::size_t count, std::optional<Constant> value) {
    if (!value) return false;
    const std::size_t first = item(count - 1).first;
    stack_.resize(stack_.size() - count);
    stack_.push_back({first, std::move(value), true});
    return true;
  }

  bool reduce() {
    if (token(0).is(")")) return reduce_brackets();
    if (token(0).is_word() && token(1).is(".") && item(2).value) {
      return replace(3, swizzle(*item(2).value, token(0).text));
    }
    const Token& ahead = token_at(tokens_, next_);
    if (!item(0).value || ahead.is_any({".", "["})) return false;
    const Constant& right = *item(0).value;
    if (token(1).is("-") && !ends_operand(2)) {
      return replace(2, operate('*', {{-1}, right.is_integer}, right));
    }
    if (!item(2).value || token(3).is_any({"*", "/", "%", "~"})) return false;
    const bool adds = token(1).is_any({"+", "-"}) && !token(3).is_any({"+", "-"}) &&
                      !ahead.is_any({"*", "/", "%"});
    return (adds || token(1).is_any({"*", "/"})) &&
           replace(3, operate(token(1).text[0], *item(2).value, right));
  }

  bool reduce_brackets() {
    constexpr std::size_t most_arguments = 4;
    std::vector<Constant> arguments;
    std::size_t opener = 0;
    do {
      if (!item(opener + 1).value || arguments.size() == most_arguments) return false;
      arguments.insert(arguments.begin(), *item(opener + 1).value);
      opener += 2;
    } while (token(opener).is(","));
    if (!token(opener).is("(")) return false;
    if (!ends_operand(opener + 1)) return arguments.size() == 1 && replace(3, arguments[0]);
    const std::string_view name = token(opener + 1).text;
    return !own_functions_.contains(name) && !token(opener + 2).is(".") &&
           replace(opener + 2, call(name, arguments));
  }

  void write(const Item& folded, std::size_t end) {
    if (!folded.needs_writing) return;
    for (std::size_t i = folded.first; i < end; ++i) tokens_[i] = {.place = tokens_[i].place};
    tokens_[folded.first].text = sources_.keep(spelling_of(*folded.value));
  }

  Tokens tokens_;
  Sources& sources_;
  std::set<std::string_view> own_functions_;
  std::unordered_map<std::size_t, const Declaration*> declared_at_;     ///< By its name's token.
  std::unordered_map<std::size_t, const Declaration*> initialised_at_;  ///< By the token after it.
  std::vector<std::map<std::string_view, std::optional<Constant>>> scopes_ = {{}};
  std::vector<Item> stack_;
  std::size_t next_ = 0;
};

}  // namespace

Tokens fold_constants(Tokens tokens, const Outline& outline, Sources& sources) {
  return Folder(std::move(tokens), outline, sources).run();
}

}  // namespace whorl::glsl
