#include "engine/random_program.h"

#include <random>
#include <string_view>
#include <vector>

namespace whorl::test {
namespace {

/// Expands a grammar. In a rule, `$` and a letter stand for: R a float, I an int, C a condition,
/// V a float variable, B a block, N a loop's length, L the new loop's counter, F a function.
class Writer {
 public:
  Writer(unsigned seed, Arithmetic arithmetic) : random_(seed), arithmetic_(arithmetic) {}

  std::string program() {
    // GLSL refuses a constant index that is out of range, so `at` hides it until it is inlined.
    std::string text = "float g, wide[70]; int count; int at(int i) { return i; }\n";
    for (; functions_ < 3; ++functions_) {
      text += "float f" + std::to_string(functions_) + "(float a, inout float b, int n) {\n" +
              expand("float c, small[3], large[9]; $B $B return $R; }\n");
    }
    return text +
           expand(
               "float start(float a, float b, int n) { float c, small[3], large[9]; $B $B $B\n"
               "  color.yz = vec2(b + c, large[X] + small[Y]); return a; }\n"
               "void main() { color.x = start(gl_FragCoord.x, gl_FragCoord.y * one, X - Y);\n"
               "  color.w = g + float(count) + wide[X * 3]; }");
  }

 private:
  using Rules = std::vector<std::string_view>;

  int below(std::size_t count) { return static_cast<int>(random_() % count); }

  /// Deep in an expression, only the first `leaves` rules apply.
  std::string one_of(const Rules& rules, std::size_t leaves) {
    ++depth_;
    std::string text = expand(rules[below(depth_ > 2 ? leaves : rules.size())]);
    --depth_;
    return text;
  }

  std::string expand(std::string_view rule) {
    std::string text;
    for (std::size_t i = 0; i < rule.size(); ++i) {
      text += rule[i] == '$' ? symbol(rule[++i]) : std::string(1, rule[i]);
    }
    return text;
  }

  std::string real() {
    Rules rules = {"a",
                   "b",
                   "c",
                   "g",
                   "one",
                   "1.75",
                   "gl_FragCoord.x",
                   "float($I)",
                   "($R + $R)",
                   "min($R, $R)",
                   "($C ? $R : $R)",
                   "$V"};
    if (arithmetic_ == Arithmetic::signed_zeros) rules.emplace_back("(1. / max($R, -$R))");
    if (arithmetic_ == Arithmetic::any || arithmetic_ == Arithmetic::signed_zeros) {
      rules.insert(rules.end(),
                   {"fract($R * .37 - $R)", "sin($R)", "dFdx(clamp($R, -99., 99.))",
                    "dFdy(clamp($R, -99., 99.))", "sqrt($R)", "($R / 3.)",
                    "fract(sin(floor($R * .1) * 7.3) * exp(float(Y / 4)))", "log($R)"});
    }
    return one_of(rules, 8);
  }

  std::string symbol(char letter) {
    switch (letter) {
      case 'R':
        return real();
      case 'I':
        if (loops_ > 0 && below(2) == 0) return "i" + std::to_string(below(loops_));
        return one_of({"n", "X", "Y", "count", "2", "int(one)", "($I + $I)", "($I % 3)",
                       "($I / $I)", "int($R)", "($I ^ $I)"},
                      6);
      case 'C':
        return one_of({"X > Y * 2", "one > .5", "one > 2.", "(X + Y) % 3 == 0", "$I < $I",
                       "$R < $R", "($C && $C)", "($C || $C)", "!($I == 1)"},
                      5);
      case 'V':
        return one_of({"a", "b", "c", "g", "small[at($I)]", "large[at($I)]", "wide[at($I) * 3]"},
                      4);
      case 'N':
        return std::to_string(below(5)) + (below(2) == 0 ? " * int(one)" : "");
      case 'L':
        return "i" + std::to_string(loops_ - 1);
      case 'F':
        return "f" + std::to_string(below(functions_));
      default:
        return block();
    }
  }

  std::string block() {
    ++nesting_;
    std::string text = "{\n";
    for (int count = 1 + below(3); count > 0; --count) text += statement() + "\n";
    --nesting_;
    return text + "}";
  }

  std::string loop() {
    const Rules rules = {"for (int $L = 0; $L < $N; $L++) $B",
                         "for (int $L = X % 3; $L < $N + Y % 2; $L++) $B",
                         "{ int $L = 0; do $B while (++$L < $N && $C); }"};
    ++loops_;
    std::string text = expand(rules[below(rules.size())]);
    --loops_;
    return text;
  }

  std::string statement() {
    Rules rules = {"$V = $R;", "$V += $R;", "count++;", "n = $I;"};
    if (below(4) == 0) rules.emplace_back("if ($C && Y > 2) return $R;");
    if (below(30) == 0) rules.emplace_back("if (X == 5 && $C) discard;");
    if (functions_ > 0) rules.emplace_back("c += $F($R, a, $I);");
    if (loops_ > 0) rules.insert(rules.end(), {"if ($C) break;", "if ($C) { a += 1.; continue; }"});
    if (nesting_ < 4) {
      if (below(4) == 0) return loop();
      rules.insert(rules.end(), {"if ($C) $B", "if ($C) $B else $B"});
      if (below(3) == 0)
        rules.emplace_back("switch ($I) { case 0: $B case 2: $B break; default: $B }");
    }
    return expand(rules[below(rules.size())]);
  }

  std::mt19937 random_;
  Arithmetic arithmetic_;
  int functions_ = 0;
  int loops_ = 0;
  int nesting_ = 0;
  int depth_ = 0;
};

}  // namespace

std::string random_program(unsigned seed, Arithmetic arithmetic) {
  return Writer(seed, arithmetic).program();
}

}  // namespace whorl::test
