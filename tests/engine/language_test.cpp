// Tiny shaders with their expected colours, at every width and instruction set, and on the GPU.

#include <gtest/gtest.h>

#include <cmath>

#include "engine/harness.h"

namespace whorl::test {
namespace {

constexpr int frame_width = 11;
constexpr int frame_height = 5;

struct Case {
  const char* name;
  const char* source;
  std::array<double, 4> (*expected)(int x, int y);
  bool on_gpus = true;  ///< Otherwise the result there is the driver's.
};

void PrintTo(const Case& one, std::ostream* out) { *out << one.name; }

double whole(int value) { return value; }
double triangle(int n) { return n * (n - 1) / 2.0; }

// clang-format off
#define GIVES(...) []([[maybe_unused]] int x, [[maybe_unused]] int y) { return std::array<double, 4>{__VA_ARGS__}; }

const auto cases = std::to_array<Case>({
  {"FragCoord", "void main() { color = gl_FragCoord; }", GIVES(x + .5, y + .5, .5, 1)},
  {"UnsetIsZero",
   "float g; void set(out float a, out float b) { a += 2.; } float none() { if (X > 99) return 1.; }"
   "void main() { float a = 5., b = 6., c; set(a, b); color += vec4(a, b, c + g, none()); }",
   GIVES(2, 0, 0, 0)},
  {"OutArgumentIsZeroEachTurn",
   "void add(out float a) { a += one; }"
   "void main() { float a; for (int i = 0; i <= X; i++) add(a); color.x = a; }", GIVES(1, 0, 0, 0)},
  {"Inout",
   "void swap(inout vec2 v) { v = v.yx; }"
   "void main() { color = vec4(X, Y, 7, 8); swap(color.xz); }", GIVES(7, whole(y), whole(x), 8)},
  {"BreakAndContinue",
   "void main() { int sum = 0, i = 0; for (; i < 50; i++) { if (i == X) break;"
   "  if (i == 1) continue; sum += i; } color.xy = vec2(sum, i); }",
   GIVES(triangle(x) - (x > 1), whole(x), 0, 0)},
  {"ReturnFromNestedLoops",
   "int find(int goal) { for (int a = 0; a < 9; a++) for (int b = 0; b < 3 * int(one); b++)"
   "  if (a * 3 + b == goal) return a * 10 + b; return -1; }"
   "void main() { color.x = float(find(X + Y)); }",
   GIVES(whole((x + y) / 3 * 10 + (x + y) % 3), 0, 0, 0)},
  {"DoWhile", "void main() { int n = 0; do n++; while (n < X); color.x = float(n); }",
   GIVES(whole(std::max(x, 1)), 0, 0, 0)},
  {"SwitchFallsThrough",
   "void main() { switch (X) { case 0: color.x += 1.; case 1: case 2: color.y += 1.; break;"
   "  default: color.z += 1.; case 4: if (Y == 0) break; color.w += 1.; } }",
   GIVES(whole(x == 0), whole(x < 3), whole(x > 2 && x != 4), whole(x > 2 && y > 0))},
  {"ContinueWithinSwitch",
   "void main() { for (int i = 0; i < X; i++) { switch (i % 2) { case 0: continue; } color.x++; } }",
   GIVES(whole(x / 2), 0, 0, 0)},
  {"ShortCircuit",
   "int calls; bool yes() { calls++; return true; }"
   "void main() { bool a = X > 3 && yes(), b = Y > 1 || yes(); color = vec4(a, b, calls, X > 5 ? yes() : false); }",
   GIVES(whole(x > 3), 1, whole((x > 3) + (y <= 1)), whole(x > 5))},
  {"IndicesAreClamped",
   "void main() { float a[6] = float[](1., 2., 3., 4., 5., 6.); vec3 v = vec3(1, 2, 3); mat2 m = mat2(1, 2, 3, 4);"
   "  color = vec4(a[X - 2], v[X - 1], m[Y][X], a[X * 1000000000 / 2 - 2147483647]); }",
   GIVES(whole(std::clamp(x - 1, 1, 6)), whole(std::clamp(x, 1, 3)),
         1. + 2 * (y > 0) + (x > 0), x == 3 || x == 4 || x == 7 || x == 8 ? 6. : 1.)},
  {"ArrayWrittenAtVaryingIndex",
   "void main() { float a[12]; a[X] = 5.; if (Y > 2) a[3] += 1.; color = vec4(a[3], a[X], a[X + 1], a[11]); }",
   GIVES(5. * (x == 3) + (y > 2), 5. + (x == 3 && y > 2), whole(x == 2 && y > 2), 0)},
  {"LargeGlobalArray",
   "float g[100]; void fill(int n) { for (int i = 0; i < n; i++) g[i * 9] = float(i); }"
   "void main() { fill(X); color.xy = vec2(g[27], g[Y * 9]); }",
   GIVES(3. * (x > 3), whole(y < x ? y : 0), 0, 0)},
  {"StructsOfMixedMembers",
   "struct S { int n; vec3 v; bool b; };"
   "void main() { S s[2] = S[](S(1, vec3(2, 3, 4), false), S(5, vec3(6, 7, 8), true)); S t = s[1];"
   "  s[Y].v[X] += 10.; color = vec4(s[Y].n, s[Y].v[X], s[Y].b, t == s[1]); }",
   GIVES(y > 0 ? 5. : 1., 12. + 4 * (y > 0) + std::min(x, 2), whole(y > 0), whole(y == 0))},
  {"UniformArraysAndTables",
   "uniform vec2 u[40]; uniform bool flag; const int t[5] = int[](9, 7, 5, 3, 1);"
   "void main() { color = vec4(u[X * 3], t[Y], flag); }", GIVES(6. * x + 1, 6. * x + 2, 9. - 2 * y, 1)},
  {"Matrices",
   "void main() { mat2x3 a = mat2x3(1, 2, 3, 4, 5, 6) * one; vec2 v = vec2(X, Y);"
   "  color = vec4((a * v).z, (vec3(v, 1) * a).y, (transpose(a) * a)[1].x, outerProduct(v, vec3(1, 2, 3))[2].y); }",
   GIVES(3. * x + 6 * y, 4. * x + 5 * y + 6, 32, 3. * y)},
  {"InverseAndDeterminant",
   "void main() { mat4 m = mat4(2, 1, 0, 3, X, 1, 1, 0, 0, 0, 3, Y, 0, 0, 0, 1); m[0][0] += 20.;"
   "  mat4 i = m * inverse(m); color = vec4(i[1][1], i[2][1], determinant(m), determinant(mat2(1, X, Y, 4))); }",
   GIVES(1, 0, 3. * (22 - x), 4. - x * y)},
  {"IntegerDivision",
   "void main() { int n = X - 5, d = Y - 2; color = vec4(d == 0 ? 0 : n / d, d == 0 ? 0 : n % d, n / 3, uint(X) / uint(Y) == ~0u); }",
   GIVES(whole(y == 2 ? 0 : (x - 5) / (y - 2)), whole(y == 2 ? 0 : (x - 5) % (y - 2)), whole((x - 5) / 3), whole(y == 0))},
  {"BitOperations",
   "void main() { color = vec4((X << 3 | Y) ^ 5, -X >> 1, uint(-X - 1) >> 28, 1 << (X + 32)); }",
   GIVES(whole((x << 3 | y) ^ 5), whole(-x >> 1), 15, whole(1 << x))},
  {"ConversionsSaturate",
   "void main() { float big = 1e20 * gl_FragCoord.x, nan = sqrt(-big);"
   "  color = vec4(int(big) == 2147483647, int(-big) < -2147483647, int(nan), uint(-big)); }", GIVES(1, 1, 0, 0)},
  {"MinAndMaxIgnoreNan",
   "void main() { float x = float(X), nan = sqrt(-1. - x);"
   "  color = vec4(min(nan, x + .5), max(x * .5, nan), clamp(nan, 2., 3.), min(x + 1., sqrt(-one))); }",
   GIVES(x + .5, x * .5, 2, x + 1.)},
  {"WholePowers",
   "void main() { float x = float(X) - 4.5; color = vec4(pow(x, 2.), pow(x, 3.), pow(x, -1.), max(pow(x / 4., 16.), 0.)); }",
   GIVES(std::pow(x - 4.5, 2), std::pow(x - 4.5, 3), 1 / (x - 4.5), x < 5 ? 0 : std::pow((x - 4.5) / 4, 16))},
  {"DivisionIsExact", "void main() { color.x = floor(49. * float(X) / (49. * one)); }", GIVES(whole(x), 0, 0, 0)},
  {"Geometry",
   "void main() { vec3 v = vec3(X, Y, 1), n = vec3(0, 0, one);"
   "  color = vec4(cross(v, n).y, reflect(v, n).z, refract(vec3(.6, 0, -.8), n, .5).x, length(normalize(v)) + faceforward(n, v, n).z); }",
   GIVES(whole(-x), -1, .3, 0)},
  {"CommonFunctions",
   "void main() { float x = float(X) - 4.25, w; float f = modf(x, w);"
   "  color = vec4(mod(x, 3.), f + 10. * w, roundEven(float(X) + .5), sign(x) + step(0., x) + smoothstep(2., 0., .5 * one)); }",
   GIVES(std::fmod(x + 1.75, 3), x - 4.25 + 9 * std::trunc(x - 4.25), whole((x + 1) / 2 * 2), (x > 4 ? 2 : -1) + .84375)},
  {"Packing",
   "void main() { vec2 v = vec2(X, -Y) / 16.; color = vec4(unpackHalf2x16(packHalf2x16(v * 4097.)).x,"
   "  unpackHalf2x16(packHalf2x16(v / 65536.)).y * 65536., packUnorm2x16(vec2(one, 0)), unpackSnorm2x16(packSnorm2x16(v * 16.)).y); }",
   GIVES(256. * x, -y / 16., 65535, y > 0 ? -1. : 0.)},
  {"NanBitsMoveButComputedNansAgree",
   "void main() { uint bits = 0xffa00001u + uint(X); float moved = uintBitsToFloat(bits);"
   "  if (Y > 1) moved = -sqrt(-gl_FragCoord.x); uint seen = floatBitsToUint(moved);"
   "  color = vec4(seen == bits, seen == 0x7fc00000u, isnan(moved), 0); }",
   GIVES(whole(y <= 1), whole(y > 1), 1, 0)},
  {"DenormalsAreKept", "void main() { color.x = float(floatBitsToInt(intBitsToFloat(X) * 2.)); }",
   GIVES(2. * x, 0, 0, 0), false},
  {"Derivatives",
   "void main() { float v = float(X * X + 3 * X * Y); color = vec4(dFdx(v), dFdy(v), fwidth(float(X - 2 * Y)), dFdx(one)); }",
   GIVES(2. * (x & ~1) + 1 + 3 * y, 3. * x, 3, 0)},
  {"DerivativesAmongThePixelsThatAreThere",
   "void main() { float v = float(X * (Y + 1)); if (X % 2 == 0 || Y % 2 == 0) color.x = dFdx(v);"
   "  if (X % 2 == 0) color.y = dFdx(v) + 1.; }",
   GIVES(x % 2 == 0 || y % 2 == 0 ? (y & ~1) + 1. : 0., whole(x % 2 == 0), 0, 0), false},
  {"Discard",
   "void test() { if (X > 3) discard; } void main() { color = vec4(1); test(); color.y = 2.; }",
   GIVES(whole(x <= 3), 2. * (x <= 3), whole(x <= 3), whole(x <= 3))},
  {"DiscardedPixelsHelpTheirNeighbours",
   "void main() { if (X % 2 == 1) discard; color.x = dFdx(float(X * 3));"
   "  while (X > 5) { if (Y >= 0) discard; } }", GIVES(x % 2 == 0 && x <= 5 ? 3. : 0., 0, 0, 0)},
});
// clang-format on

class Language : public testing::TestWithParam<Case> {};

void expect_colours(const Case& one, Backend backend, double tolerance) {
  const Pixels pixels = TestShader(one.source).draw_on(backend, frame_width, frame_height);
  for (int i = 0; i < frame_width * frame_height; ++i) {
    const auto expected = one.expected(i % frame_width, i / frame_width);
    for (int channel = 0; channel < 4; ++channel) {
      ASSERT_NEAR(pixels[i][channel], expected[channel],
                  tolerance * (1 + std::abs(expected[channel])))
          << "channel " << channel << " at " << i % frame_width << "," << i / frame_width
          << " on the " << testing::PrintToString(backend);
    }
  }
}

TEST_P(Language, GivesTheExpectedColour) {
  expect_colours(GetParam(), Backend::cpu, 1e-6);
  if (GetParam().on_gpus) expect_colours(GetParam(), Backend::gpu, 1e-5);
}

TEST(Arithmetic, AConstantFactorGoesBeforeAUniformOneUnlessTheProductIsShared) {
  const TestShader shader(
      "float hash(float p) { return p * 12.9898; }"
      "void main() { float scale = one + 9.1, x = float(X + 1), y = float(X + 2) * scale;"
      "  color = vec4(hash(x * scale), hash(y), y, hash(gl_FragCoord.x * scale)); }");
  const float scale = 1 + 9.1F;
  const Pixels pixels = shader.draw_every_way(32, 1);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto x = static_cast<float>(i);
    const float shared = (x + 2) * scale;
    EXPECT_EQ(pixels[i], (Pixel{(x + 1) * 12.9898F * scale, shared * 12.9898F, shared,
                                (x + 0.5F) * scale * 12.9898F}));
  }
}

INSTANTIATE_TEST_SUITE_P(Engine, Language, testing::ValuesIn(cases));

}  // namespace
}  // namespace whorl::test
