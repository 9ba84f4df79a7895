#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <climits>
#include <cstdlib>

#include "base/text.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parser.h"
#include "convert/syntax/precedence.h"

namespace whorl::convert {
namespace {

/// How many arguments need converting for this overload. Nothing if it does not fit.
std::optional<int> conversions_for(const Function& function, const std::vector<Expr>& arguments) {
  if (function.parameters.size() != arguments.size()) return std::nullopt;
  int count = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type& given = arguments[i].type;
    const Type& wanted = function.parameters[i]->type;
    if (given == wanted) continue;
    if (!given.is_whole() || given.is_array() || wanted.base < given.base ||
        given.with_base(wanted.base) != wanted) {
      return std::nullopt;
    }
    ++count;
  }
  return count;
}

/// With a digit on each side of its point, which every target accepts.
std::string tidy_float(std::string_view spelling) {
  std::string text = lower_case(spelling);
  if (!text.contains('.')) text.insert(std::min(text.find('e'), text.size()), ".");
  const std::size_t point = text.find('.');
  if (std::isdigit(text[point + 1]) == 0) text.insert(point + 1, "0");
  return point == 0 ? "0" + text : text;
}

bool is_same_place(const glsl::Token& a, const glsl::Token& b) {
  return a.place.file == b.place.file && a.place.offset == b.place.offset;
}

}  // namespace

Expr Parser::expression() {
  Expr expr = assignment();
  while (accept(",")) {
    Expr next = assignment();
    expr = make_binary(",", std::move(expr), std::move(next));
  }
  return expr;
}

Expr Parser::assignment() {
  Expr expr = binary(precedence::logical_or);
  if (accept("?")) {
    Expr yes = expression();
    expect(":");
    Expr no = assignment();
    return make_select(std::move(expr), std::move(yes), std::move(no));
  }
  if (!peek().is_any({"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="})) {
    return expr;
  }
  const std::string operation(take());
  Expr value = assignment();
  return make_assign(std::move(expr), std::move(value), operation);
}

Expr Parser::binary(int lowest) {
  Expr expr = unary();
  for (int level = 0; (level = precedence::of(peek().text)) >= lowest;) {
    const Origin origin = here();
    const std::string operation(take());
    Expr right = binary(level + 1);
    expr = make_binary(operation, std::move(expr), std::move(right));
    expr.origin = origin;
  }
  return expr;
}

Expr Parser::unary() {
  const std::size_t start = at_;
  if (!peek().is_any({"+", "-", "!", "~", "++", "--"})) {
    const Origin origin = here();
    Expr expr = primary();
    if (sources_ != nullptr) expr.origin = origin;
    return postfix(with_macro_name(std::move(expr), start));
  }
  const std::string operation(take());
  return with_macro_name(make_prefix(operation, unary()), start);
}

Expr Parser::postfix(Expr expr) {
  for (;;) {
    if (accept("[")) {
      Expr index = expression();
      expect("]");
      expr = make_index(std::move(expr), std::move(index));
    } else if (peek().is(".") && peek(1).is("length") && peek(2).is("(")) {
      at_ += 4;
      const Type& whole = expr.type;
      expr = make_number(whole.is_array()    ? whole.length
                         : whole.is_matrix() ? whole.columns
                                             : whole.rows,
                         Base::integer);
    } else if (accept(".")) {
      expr = make_member(std::move(expr), take());
    } else if (peek().is_any({"++", "--"})) {
      const Type result = expr.type;
      expr = make_node(Expr::Kind::postfix, result, std::string(take()), list_of(std::move(expr)));
    } else {
      return expr;
    }
  }
}

Expr Parser::primary() {
  if (accept("(")) {
    Expr expr = expression();
    expect(")");
    return expr;
  }
  if (peek().kind == glsl::Token::Kind::number) return number();
  if (!peek().is_word()) fail();
  if (peek().is_any({"true", "false"})) return {.type = bool_type, .text = std::string(take())};
  const bool is_called = peek(1).is("(");
  const bool is_variable = std::ranges::any_of(
      scopes_, [&](const Scope& scope) { return scope.variables.contains(peek().text); });
  if (find_type(peek().text) && (is_called || (peek(1).is("[") && !is_variable))) {
    Type made = type();
    std::vector<Expr> given = arguments();
    if (made.is_array()) made.length = static_cast<int>(given.size());
    return make_construct(made, std::move(given));
  }
  if (!is_called) return name();
  const Origin origin = here();
  const std::string_view callee = take();
  return call(callee, arguments(), origin);
}

Expr Parser::number() {
  const std::string text = lower_case(take());
  const bool is_hexadecimal = text.starts_with("0x");
  if (!is_hexadecimal && text.find_first_of(".e") != std::string::npos) {
    const double value = std::strtod(text.c_str(), nullptr);
    // Some targets refuse a number that a float cannot hold.
    if (value > 1e38 || (value != 0 && value < 1e-37)) return make_number(value);
    return {.type = float_type, .text = tidy_float(text.substr(0, text.find_first_of("lf")))};
  }
  const auto bits = static_cast<std::uint32_t>(std::strtoull(text.c_str(), nullptr, 0));
  const Type whole = {text.ends_with('u') ? Base::natural : Base::integer};
  if (whole.base == Base::integer && bits > INT32_MAX) {
    return make_number(static_cast<std::int32_t>(bits), Base::integer);
  }
  if (!is_hexadecimal) return make_number(bits, whole.base);
  return {.type = whole, .text = fmt::format("0x{:X}{}", bits, text.ends_with('u') ? "u" : "")};
}

Expr Parser::name() {
  for (std::size_t i = scopes_.size(); i-- > 0;) {
    const auto found = scopes_[i].variables.find(peek().text);
    if (found == scopes_[i].variables.end()) continue;
    ++at_;
    return make_use(found->second);
  }
  const auto bound = bindings_.values.find(peek().text);
  if (bound == bindings_.values.end()) fail();
  ++at_;
  return bound->second;
}

std::vector<Expr> Parser::arguments() {
  std::vector<Expr> given;
  expect("(");
  accept("void");
  while (!accept(")")) {
    given.push_back(assignment());
    accept(",");
  }
  return given;
}

Expr Parser::call(std::string_view name, std::vector<Expr> given, const Origin& origin) {
  Function* best = nullptr;
  int fewest = INT_MAX;
  for (auto [one, end] = functions_.equal_range(name); one != end; ++one) {
    const int count = conversions_for(*one->second, given).value_or(INT_MAX);
    if (count < fewest) best = one->second;
    fewest = std::min(fewest, count);
  }
  if (best != nullptr && (fewest == 0 || !is_builtin_name(name))) {
    return make_call(best, std::move(given));
  }
  std::optional<Expr> builtin = make_builtin(name, std::move(given));
  if (!builtin) refuse(origin, fmt::format("the function '{}' cannot be converted", name));
  return *std::move(builtin);
}

/// The preprocessor has expanded every macro. Where `expr` is the whole of one that stands for a
/// constant, this gives it its name back.
Expr Parser::with_macro_name(Expr expr, std::size_t start) {
  const glsl::Token& first = tokens_[start];
  if (sources_ == nullptr || first.place.file == 0 || !expr.type.is_plain() ||
      is_same_place(glsl::token_at(tokens_, start - 1), first) || is_same_place(peek(), first)) {
    return expr;
  }
  const glsl::Tokens& written = sources_->file(first.place).tokens;
  const auto use = std::ranges::lower_bound(
      written, first.place.offset, {}, [](const glsl::Token& one) { return one.place.offset; });
  if (use == written.end() || !use->is_word() || use->is(first.text) ||
      glsl::token_at(written, use - written.begin() + 1).is("(")) {
    return expr;
  }
  std::string key(use->text);
  for (std::size_t i = start; i < at_; ++i) {
    if (!is_same_place(tokens_[i], first)) return expr;
    (key += ' ') += tokens_[i].text;
  }
  const auto varies = [](const Expr& one) {
    return one.kind == Expr::Kind::call || one.kind == Expr::Kind::variable;
  };
  if (any_expr(expr, varies)) return expr;
  Variable*& macro = macros_[key];
  if (macro == nullptr) {
    macro = module_.add_global({.name = std::string(use->text),
                                .type = expr.type,
                                .storage = Storage::macro,
                                .value = expr,
                                .numbers = fold(expr),
                                .comments = {.after = comments_.of_macro(use->text, first.place)}});
  }
  Expr named = make_use(macro);
  named.origin = expr.origin;
  return named;
}

}  // namespace whorl::convert
