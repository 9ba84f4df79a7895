// Shaders that are huge in one way or another, and processes that are.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/mman.h>

#include "backend/cpu/compile.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/harness.h"

namespace whorl::test {
namespace {

std::string repeated(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, (i + 1) % count);
  return text;
}

std::size_t lowered_lines(const TestShader& shader) {
  return split_lines(cpu::listing(shader.spirv(), {}, CompilerStage::lowered)).size();
}

TEST(Size, CodeFindsItsConstantsInAHugeProcess) {
  // Single free pages, 3 GB apart, are where separate small mappings would go.
  constexpr std::size_t stretch = std::size_t{3} << 30;
  constexpr int holes = 256;
  auto* reserved = static_cast<char*>(::mmap(nullptr, holes * stretch, PROT_NONE,
                                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  ASSERT_NE(reserved, MAP_FAILED);
  for (int i = 1; i < holes; ++i) ::munmap(reserved + i * stretch, 4096);
  const TestShader shader("void main() { color = gl_FragCoord.xxxx * vec4(3, 5, 7, 9); }");
  std::vector<cpu::Kernel> kernels;
  for (int i = 0; i < 40; ++i) {
    Pixels pixel(1);
    kernels.push_back(shader.kernel({.isa = cpu::supported_isas().front(), .interleave = 1}));
    kernels.back().draw(shader.call(pixel, 1));
    ASSERT_EQ(pixel[0], (Pixel{1.5, 2.5, 3.5, 4.5}));
  }
  for (int i = 0; i < holes; ++i) ::munmap(reserved + i * stretch + 4096, stretch - 4096);
}

TEST(Size, HundredsOfLiveValuesStayOutOfTheRegisterAllocator) {
  const TestShader shader("void main() {" + repeated(400, "float v{0} = float(X + {0});") +
                          "for (int i = 0; i < X; i++) { if (i == Y) continue;" +
                          repeated(400, "v{0} = v{0} * .5 + v{1};") + "}" +
                          repeated(400, "color.x += v{0};") + "}");
  const std::vector<cpu::KernelOptions> variants = {{.isa = cpu::supported_isas().front()},
                                                    {.isa = cpu::Isa::generic, .interleave = 2}};
  EXPECT_EQ(shader.draw_every_way(5, 3, variants)[0][0], 399 * 400 / 2);
  EXPECT_LT(cpu::count_spills(shader.spirv(), variants[0]), 100);
}

TEST(Size, AHugeArrayIsPassedAndAssignedByValue) {
  const TestShader shader(R"(
    struct Table { int count; vec2 rows[2000]; };
    float spoil(Table t, int i) { t.rows[i].y += 1.; return t.rows[i].y + float(t.count); }
    void twice(inout Table t, out Table unset) { t.rows[X] *= 2.; unset.count += 5; }
    void main() {
      Table a, b, c;
      for (int i = 0; i < 2000; i++) a.rows[i] = vec2(0, i);
      b = a;
      c = a;
      if (X > 1) twice(b, c);
      color = vec4(spoil(a, X) + spoil(a, X), b.rows[X].y, c.count, c.rows[1999].y);
    })");
  const Pixels pixels = shader.draw_every_way(4, 1, some_variants(1));
  EXPECT_EQ(pixels[1], (Pixel{4, 1, 0, 1999}));
  EXPECT_EQ(pixels[3], (Pixel{8, 6, 5, 0}));
  EXPECT_LT(lowered_lines(shader), 1000U);
}

TEST(Size, ATableOfTheGreatestLengthIsRead) {
  // The values repeat, since glslang's time grows as the square of the number of different ones.
  const TestShader shader("const int table[65536] = int[](" + repeated(65534, "{0} % 251,") +
                          "65534, -1); void main() { color.x = float(table[65534 + X]); }");
  const Pixels pixels = shader.interpret(2, 1);
  EXPECT_EQ(pixels[0][0], 65534);
  EXPECT_EQ(pixels[1][0], -1);
}

TEST(Size, CallsThatMultiplyAreRefused) {
  const TestShader shader("float f0(float x) { return sin(x); }" + [] {
    std::string text;
    for (int i = 1; i < 40; ++i) {
      text += fmt::format("float f{0}(float x) {{ return f{1}(x) * f{1}(-x); }}", i, i - 1);
    }
    return text;
  }() + "void main() { color.x = f39(float(X)); }");
  EXPECT_THAT([&] { return shader.kernel({}); },
              testing::ThrowsMessage<ShaderFault>(testing::HasSubstr("limit of 32000000")));
}

}  // namespace
}  // namespace whorl::test
