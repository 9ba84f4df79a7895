#include <gmock/gmock.h>

#include <cmath>

#include "whorl/program.h"
#include "whorl/renderer.h"

namespace whorl {
namespace {

Result<Program> load_main(const std::string& globals, const std::string& body) {
  return Program::load_text(globals + "\nvoid mainImage(out vec4 o, vec2 p) { " + body + " }",
                            "a.frag", {.cache_folder = ""});
}

float red_of(const std::string& globals, const std::string& body) {
  Renderer renderer =
      *Renderer::create(*load_main(globals, body), {.size = Size{1, 1}}, PixelFormat::rgba32f);
  std::array<float, 4> pixel = {};
  EXPECT_TRUE(renderer.render({}, {pixel.data(), {1, 1}, PixelFormat::rgba32f}));
  return pixel[0];
}

float value_of(const std::string& expression) {
  return red_of("", "o.r = float(" + expression + ");");
}

TEST(Constants, AreRoundedAfterEachOperation) {
  EXPECT_EQ(value_of("int(0.7 / 0.1)"), 7);
  EXPECT_EQ(value_of("floor((vec3(.7, 0, .3) / .1).zx).y"), 7);
  EXPECT_EQ(value_of("1e8 + 1. - 1e8"), 0);
  EXPECT_EQ(value_of(".1 + .2 == .3"), 1);
  EXPECT_EQ(value_of("fract(sin(2.) * 43758.5453)"), std::fmod(0.909297427F * 43758.5453F, 1.0F));
  EXPECT_EQ(red_of("const float STEP = .1, END = .7; const int N = int(END / STEP);",
                   "float a[N]; o.r = float(a.length());"),
            7);
}

TEST(Constants, KeepThePrecedenceOfWhatIsAroundThem) {
  EXPECT_EQ(value_of("p.x - 2. - 3."), -4.5);
  EXPECT_EQ(value_of("p.x / 2. * 4."), 1);
  EXPECT_EQ(value_of("1. + 2. * p.x - -1."), 3);
  EXPECT_EQ(value_of("p[0] -1. * 2."), -1.5);
  EXPECT_EQ(value_of("7 / 2 * 2 + 7 % 4 * 2 - (1 << 1 + 1)"), 8);
  EXPECT_EQ(value_of("-vec2(1, 2)[1] + 010"), 6);
}

TEST(Constants, GiveWayToNamesThatHideThem) {
  const std::string globals =
      "const float a = 2.; float twice(float a) { return a * 2.; }"
      "float floor(float x, float y) { return 9.; } struct S { float a; };";
  EXPECT_EQ(red_of(globals, "o.r = twice(5.) + S(1.).a * 2. + a * 2.;"), 16);
  EXPECT_EQ(red_of("const float a = 2.;", "{ const float a = 3.; o.r = a * 2.; } o.r += a * 2.;"),
            10);
  EXPECT_EQ(red_of("const float a = 2.;", "float b = 1., a = p.x; o.r = a * 2.;"), 1);
}

TEST(Size, TooManyFunctionsAreRefused) {
  std::string functions;
  for (int i = 0; i < 20'000; ++i) functions += "void f" + std::to_string(i) + "() {}\n";
  const Result<Program> program = load_main(functions, "");
  ASSERT_FALSE(program);
  EXPECT_EQ(program.errors()[0].code, DiagnosticCode::limit);
}

}  // namespace
}  // namespace whorl
