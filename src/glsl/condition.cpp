#include "glsl/condition.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "glsl/limits.h"

namespace whorl::glsl {
namespace {

/// Higher binds tighter; 0 is not a binary operator.
int precedence(const Token& token) {
  if (token.is_any({"*", "/", "%"})) return 10;
  if (token.is_any({"+", "-"})) return 9;
  if (token.is_any({"<<", ">>"})) return 8;
  if (token.is_any({"<", ">", "<=", ">="})) return 7;
  if (token.is_any({"==", "!="})) return 6;
  if (token.is("&")) return 5;
  if (token.is("^")) return 4;
  if (token.is("|")) return 3;
  if (token.is("&&")) return 2;
  return token.is("||") ? 1 : 0;
}

/// GLSL's integers have 32 bits, and in 64 no operation on two of them overflows.
std::int64_t wrapped(std::int64_t value) { return static_cast<std::int32_t>(value); }

std::int64_t apply(const Token& operation, std::int64_t a, std::int64_t b) {
  if (operation.is("*")) return a * b;
  if (operation.is("/")) return b == 0 ? 0 : a / b;
  if (operation.is("%")) return b == 0 ? 0 : a % b;
  if (operation.is("+")) return a + b;
  if (operation.is("-")) return a - b;
  if (operation.is("<<")) return a << (b & 31);
  if (operation.is(">>")) return a >> (b & 31);
  if (operation.is("<")) return a < b;
  if (operation.is(">")) return a > b;
  if (operation.is("<=")) return a <= b;
  if (operation.is(">=")) return a >= b;
  if (operation.is("==")) return a == b;
  if (operation.is("!=")) return a != b;
  if (operation.is("&")) return a & b;
  if (operation.is("^")) return a ^ b;
  if (operation.is("|")) return a | b;
  return operation.is("&&") ? a != 0 && b != 0 : a != 0 || b != 0;
}

struct Operand {
  double value = 0;
  bool is_real = false;

  [[nodiscard]] std::int64_t whole() const {
    return static_cast<std::int64_t>(std::fmin(std::fmax(value, INT32_MIN), INT32_MAX));
  }
};

Operand whole_operand(std::int64_t value) { return {static_cast<double>(wrapped(value))}; }

Operand apply(const Token& operation, Operand a, Operand b) {
  if (a.is_real || b.is_real) {
    if (operation.is("*")) return {a.value * b.value, true};
    if (operation.is("/")) return {a.value / b.value, true};
    if (operation.is("+")) return {a.value + b.value, true};
    if (operation.is("-")) return {a.value - b.value, true};
    if (operation.is_any({"<", ">", "<=", ">=", "==", "!="})) {
      return whole_operand(apply(operation, a.value > b.value, a.value < b.value));
    }
  }
  if (operation.is_any({"&&", "||"})) {
    return whole_operand(apply(operation, a.value != 0, b.value != 0));
  }
  return whole_operand(apply(operation, a.whole(), b.whole()));
}

class Parser {
 public:
  Parser(std::span<const Token>& tokens, const Sources& sources, Place directive, bool takes_reals)
      : tokens_(tokens), sources_(sources), directive_(directive), takes_reals_(takes_reals) {}

  /// `counts` is false on the side of `&&` or `||` that is not evaluated.
  Operand binary(int above, bool counts, int depth) {
    Operand left = unary(counts, depth);
    while (!tokens_.empty() && precedence(tokens_[0]) > above) {
      const Token& operation = take();
      const bool decided = operation.is(left.value == 0 ? "&&" : "||");
      const Operand right = binary(precedence(operation), counts && !decided, depth);
      if (counts && right.value == 0 && operation.is_any({"/", "%"})) {
        sources_.fail(operation.place, "this divides by zero");
      }
      left = apply(operation, left, right);
    }
    return left;
  }

 private:
  const Token& take() {
    if (tokens_.empty()) sources_.fail(directive_, "this directive's expression is incomplete");
    const Token& token = tokens_[0];
    tokens_ = tokens_.subspan(1);
    return token;
  }

  Operand unary(bool counts, int depth) {
    const Token& token = take();
    if (depth > limits::nesting) {
      sources_.fail(token.place,
                    fmt::format("this is nested past the limit of {} levels", limits::nesting),
                    Code::limit);
    }
    if (token.is("+")) return unary(counts, depth + 1);
    if (token.is("-")) return apply(token, Operand(), unary(counts, depth + 1));
    if (token.is("~")) return whole_operand(~unary(counts, depth + 1).whole());
    if (token.is("!")) return whole_operand(unary(counts, depth + 1).value == 0);
    if (token.is_word()) return whole_operand(token.is("true"));
    const bool is_real =
        token.kind == Token::Kind::number && !token.live && token.text.contains('.');
    if (is_real && takes_reals_) return {number_value(token), true};
    if (!token.is("(")) return whole_operand(integer(token));
    const Operand value = binary(0, counts, depth + 1);
    if (tokens_.empty() || !take().is(")")) sources_.fail(token.place, "this '(' is never closed");
    return value;
  }

  [[nodiscard]] std::int64_t integer(const Token& token) const {
    if (token.live) sources_.fail(token.place, "a directive needs a constant");
    std::string_view digits = token.text;
    if (digits.ends_with('u') || digits.ends_with('U')) digits.remove_suffix(1);
    int base = digits.starts_with('0') ? 8 : 10;
    if (digits.starts_with("0x") || digits.starts_with("0X")) {
      base = 16;
      digits.remove_prefix(2);
    }
    std::int64_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc() || end != digits.data() + digits.size()) {
      sources_.fail(token.place,
                    fmt::format("a directive takes only whole numbers, not '{:.40}'", token.text));
    }
    return wrapped(value);
  }

  std::span<const Token>& tokens_;
  const Sources& sources_;
  Place directive_;
  bool takes_reals_;
};

}  // namespace

std::int64_t take_expression(std::span<const Token>& tokens, const Sources& sources,
                             Place directive) {
  return Parser(tokens, sources, directive, false).binary(0, true, 0).whole();
}

bool take_condition(std::span<const Token>& tokens, const Sources& sources, Place directive,
                    bool takes_reals) {
  return Parser(tokens, sources, directive, takes_reals).binary(0, true, 0).value != 0;
}

}  // namespace whorl::glsl
