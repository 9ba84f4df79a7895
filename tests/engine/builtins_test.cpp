// Each built-in function, as generated code, against double precision.

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "backend/cpu/lowering/division.h"
#include "engine/harness.h"

namespace whorl::test {
namespace {

constexpr int side = 256;
constexpr float infinity = std::numeric_limits<float>::infinity();

enum class Error : std::uint8_t { absolute, relative, ulps };

struct Range {
  double from = 0;
  double to = 0;
  bool geometric = false;

  [[nodiscard]] float at(double share) const {
    return static_cast<float>(geometric ? from * std::pow(to / from, share)
                                        : from + (to - from) * share);
  }
};

struct Sweep {
  const char* expression;  ///< Over `a` and `b`.
  double (*exact)(double a, double b);
  Error kind;
  double worst;
  Range a;
  Range b = {};
};

void PrintTo(const Sweep& sweep, std::ostream* out) { *out << sweep.expression; }

// clang-format off
#define IS(formula) []([[maybe_unused]] double a, [[maybe_unused]] double b) { return (formula); }

const auto sweeps = std::to_array<Sweep>({
  {"sin(a)", IS(std::sin(a)), Error::absolute, 2e-7, {-1e4, 1e4}},
  {"sin(+a)", IS(std::sin(a)), Error::ulps, 2, {1e-30, 1, true}},
  {"cos(a)", IS(std::cos(a)), Error::absolute, 2e-7, {-1e4, 1e4}},
  {"tan(a)", IS(std::tan(a)), Error::relative, 3e-6, {-1.5, 1.5}},
  {"asin(a)", IS(std::asin(a)), Error::absolute, 3e-7, {-1, 1}},
  {"acos(a)", IS(std::acos(a)), Error::absolute, 5e-7, {-1, 1}},
  {"atan(a)", IS(std::atan(a)), Error::absolute, 3e-7, {-40, 40}},
  {"atan(a,b)", IS(std::atan2(a, b)), Error::absolute, 5e-7, {-3, 3}, {-3, 3}},
  {"sinh(a)", IS(std::sinh(a)), Error::relative, 2e-6, {-10, 10}},
  {"cosh(a)", IS(std::cosh(a)), Error::relative, 2e-6, {-10, 10}},
  {"tanh(a)", IS(std::tanh(a)), Error::relative, 2e-6, {-12, 12}},
  {"asinh(a)", IS(std::asinh(a)), Error::absolute, 1e-6, {-100, 100}},
  {"acosh(a)", IS(std::acosh(a)), Error::absolute, 1e-6, {1, 100}},
  {"atanh(a)", IS(std::atanh(a)), Error::absolute, 1e-6, {-.999, .999}},
  {"exp2(a)", IS(std::exp2(a)), Error::ulps, 3, {-126, 127.49}},
  {"exp(a)", IS(std::exp(a)), Error::relative, 2e-6, {-20, 20}},
  {"log2(a)", IS(std::log2(a)), Error::ulps, 4.5, {1e-37, 1e38, true}},
  {"log2(+a)", IS(std::log2(a)), Error::ulps, 4.5, {.5, 2}},
  {"log(a)", IS(std::log(a)), Error::ulps, 6, {1e-3, 1e3, true}},
  {"pow(a,b)", IS(std::pow(a, b)), Error::relative, 3e-6, {1e-2, 1e2, true}, {-4, 4}},
  {"sqrt(a)", IS(std::sqrt(a)), Error::ulps, .5, {1e-40, 1e38, true}},
  {"inversesqrt(a)", IS(1 / std::sqrt(a)), Error::ulps, 1.5, {1e-37, 1e38, true}},
  {"a/b", IS(a / b), Error::ulps, .5, {-100, 100}, {1e-3, 1e3, true}},
  {"a/49.", IS(a / 49), Error::ulps, .5, {1e-20, 1e30, true}},
  {"a/-65535.", IS(a / -65535), Error::ulps, .5, {1, 2}},
  {"floor(a)", IS(std::floor(a)), Error::absolute, 0, {-1e3, 1e3}},
  {"ceil(a)", IS(std::ceil(a)), Error::absolute, 0, {-1e3, 1e3}},
  {"trunc(a)", IS(std::trunc(a)), Error::absolute, 0, {-1e3, 1e3}},
  {"round(a)", IS(std::nearbyint(a)), Error::absolute, 0, {-1e3, 1e3}},
  {"fract(a)", IS(a - std::floor(a)), Error::absolute, 3e-8, {-1e3, 1e3}},
  {"radians(a)", IS(a * M_PI / 180), Error::ulps, 1, {-720, 720}},
  {"degrees(a)", IS(a * 180 / M_PI), Error::ulps, 1, {-7, 7}},
  {"mix(2.,b,a)", IS(2 + (b - 2) * a), Error::absolute, 3e-7, {0, 1}, {-3, 3}},
  {"smoothstep(0.,b,a*b)", IS(a * a * (3 - 2 * a)), Error::absolute, 3e-7, {0, 1}, {1, 3}},
  {"length(vec2(a,b))", IS(std::hypot(a, b)), Error::ulps, 1.5, {-9, 9}, {-9, 9}},
});
// clang-format on

Pixels evaluate(const std::string& expression, int width, int height,
                const std::function<Pixel(int, int, int)>& arguments) {
  TestShader shader(
      "uniform sampler2D given; void main() { vec4 v = texelFetch(given, ivec2(X, Y), 0);"
      "float a = v.x, b = v.y; color = vec4(" +
      expression + ", a, b, 0); }");
  const cpu::Texture given =
      make_texture({.width = width, .height = height, .format = TexelFormat::rgba32f}, arguments);
  shader.bind(given, {});
  return shader.draw_every_way(width, height, some_variants(static_cast<int>(expression.size())));
}

double unit_of(Error kind, double exact) {
  if (kind == Error::absolute || exact == 0) return 1;
  return kind == Error::relative ? std::abs(exact) : std::ldexp(1, std::ilogb(exact) - 23);
}

class BuiltIn : public testing::TestWithParam<Sweep> {};

TEST_P(BuiltIn, IsWithinItsStatedError) {
  const Sweep& sweep = GetParam();
  const Pixels results = evaluate(sweep.expression, side, side, [&](int x, int y, int) {
    const double last = side * side - 1;
    return Pixel{sweep.a.at((y * side + x) / last), sweep.b.at((x * side + y) / last)};
  });
  double worst = 0;
  for (const auto& [result, a, b, unused] : results) {
    const double exact = sweep.exact(a, b);
    ASSERT_FALSE(std::isnan(result)) << "at " << a << ", " << b;
    worst = std::max(worst, std::abs(result - exact) / unit_of(sweep.kind, exact));
  }
  EXPECT_LE(worst, sweep.worst);
}

INSTANTIATE_TEST_SUITE_P(Engine, BuiltIn, testing::ValuesIn(sweeps));

float result_of(const std::string& expression, float a, float b = 0) {
  return evaluate(expression, 1, 1, [&](int, int, int) { return Pixel{a, b}; })[0][0];
}

TEST(Division, ByTwoPartsOfAReciprocalIsExact) {
  int split = 0;
  for (const float divisor :
       {3.0F, 0.3F, 1.7F, 6.2831855F, 0.0125F, 289.0F, 0.7F, 1.9F, 43758.547F}) {
    const auto parts = cpu::split_reciprocal(divisor);
    split += parts ? 1 : 0;
    for (float x = 1; parts && x < 2; x += 0x1p-23F) {
      if (std::fma(x, parts->high, x * parts->low) != x / divisor) FAIL() << x << " / " << divisor;
    }
  }
  EXPECT_GE(split, 5);
}

TEST(Simplifying, KeepsEachBit) {
  // Multiplying by `one` hides the pattern from the compiler.
  for (const std::string same :
       {("min(min(b, length(v.xy)), length(v.yy)) == "
         "min(min(b, length(v.xy) * one), length(v.yy) * one)"),
        "(length(v.xy) < 1.3) == (length(v.xy) * one < 1.3)",
        "(length(v.xy) > 1.3) == (length(v.xy) * one > 1.3)",
        "a * 4. * .3 + a * .7 * .5 / 1.1 == a * 4. * one * .3 + a * .7 * one * .5 / (1.1 * one)",
        "step(1.3, a) * .3 + .1 == step(1.3, a) * one * .3 + .1"}) {
    const Pixels results = evaluate(same, 64, 1, [](int x, int, int) {
      return Pixel{1.3F + static_cast<float>(x % 8 - 4) * 0x1p-23F,
                   static_cast<float>(x >> 3) * 2e-4F};
    });
    for (const Pixel& result : results) ASSERT_EQ(result[0], 1) << same << " at " << result[1];
  }
}

TEST(BuiltInEdges, AreAsOnGpus) {
  EXPECT_EQ(result_of("atan(a, b)", 0, 0), 0);
  EXPECT_EQ(result_of("tanh(a)", -1e30F), -1);
  EXPECT_EQ(result_of("exp2(a)", -infinity), 0);
  EXPECT_EQ(result_of("exp2(a)", 200), infinity);
  EXPECT_EQ(result_of("exp2(a)", 10), 1024);
  EXPECT_EQ(result_of("log2(a)", 1024), 10);
  EXPECT_EQ(result_of("log2(a)", 0), -infinity);
  EXPECT_EQ(result_of("log2(a)", infinity), infinity);
  EXPECT_EQ(result_of("pow(a, b)", 0, 0.4F), 0);
  EXPECT_EQ(result_of("pow(a, b)", 1, 77.7F), 1);
  EXPECT_EQ(result_of("a / 3.", infinity), infinity);
  EXPECT_EQ(result_of("cos(a)", 0), 1);
  EXPECT_EQ(result_of("sin(a)", static_cast<float>(M_PI_2)), 1);
  EXPECT_LE(std::abs(result_of("sin(a)", 1e12F)), 1);
  EXPECT_LE(std::abs(result_of("cos(a)", 1e12F)), 1);
  for (const char* undefined : {"log(-a)", "pow(-a, .3)", "sqrt(-a)", "asin(a)", "acos(a)"}) {
    EXPECT_TRUE(std::isnan(result_of(undefined, 2))) << undefined;
  }
}

}  // namespace
}  // namespace whorl::test
