#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <cfenv>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "backend/cpu/code_cache.h"
#include "base/error.h"
#include "engine/harness.h"
#include "engine/random_program.h"
#include "os/disk_cache.h"

namespace whorl::test {
namespace {

using testing::HasSubstr;

const cpu::KernelOptions fastest = {.isa = cpu::supported_isas().front()};

bool same_bits(const Pixels& a, const Pixels& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(Pixel)) == 0;
}

class RandomProgram : public testing::TestWithParam<int> {};

// `--gtest_repeat=N --gtest_shuffle` tries other seeds.
TEST_P(RandomProgram, RunsAsTheInterpreterDoes) {
  const int base = first_seed();
  for (int seed = base + GetParam() * 10; seed < base + GetParam() * 10 + 10; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const TestShader shader(random_program(seed));
    auto variants = some_variants(seed);
    variants[seed / 2 % variants.size()].piece_cost = 40;
    const Pixels pixels = shader.draw_every_way(19, 9, variants);
    // The interpreter runs optimised code too, so only this can show a fault in a pass.
    const Pixels plain = shader.interpret(19, 9, Passes::skipped);
    for (std::size_t i = 0; i < plain.size() && !HasFailure(); ++i) {
      EXPECT_THAT(pixels[i], testing::Pointwise(testing::NanSensitiveFloatNear(0), plain[i])) << i;
    }
    ASSERT_FALSE(HasFailure()) << random_program(seed);
  }
}

// GLSL leaves the sign of a zero open and the passes may change it, but no processor may.
TEST_P(RandomProgram, RunsAsTheInterpreterDoesToTheSignOfZero) {
  const int first = first_seed() + GetParam() * 3;
  for (int seed = first; seed < first + 3; ++seed) {
    const std::string source = random_program(seed, Arithmetic::signed_zeros);
    static_cast<void>(TestShader(source).draw_every_way(19, 9, some_variants(seed)));
    ASSERT_FALSE(HasFailure()) << source;
  }
}

INSTANTIATE_TEST_SUITE_P(Engine, RandomProgram, testing::Range(0, 4));

TEST(Kernel, CallsAFunctionBeforeAnyPixelHasBranched) {
  // It is called too often to be inlined.
  std::string source = "float big(float x) {";
  for (int i = 0; i < 20; ++i) source += "x += sin(x);";
  source += "return x; }\nvoid main() { color.x = gl_FragCoord.x; if (one > 2.) return;";
  for (int i = 0; i < 40; ++i) {
    source += "color.y = big(color.x + color.y); if (color.x > 9.) return; color.x += 0.125;";
  }
  const Pixels pixels = TestShader(source + "}").draw_every_way(19, 9, {{.staged = true}});
  EXPECT_EQ(pixels[0][0], 5.5);
  EXPECT_EQ(pixels[18][0], 18.5);
}

ShaderFault fault_of(const std::string& source) {
  try {
    static_cast<void>(TestShader(source).draw(fastest, 2, 2));
  } catch (const ShaderFault& fault) {
    return fault;
  }
  return ShaderFault(Code::internal, "no fault");
}

TEST(Kernel, NamesTheLoopThatIsEndless) {
  const ShaderFault outer = fault_of(
      "float inner(float x) { for (int i = 0; i < 50 * int(one); i++) x = sin(x); return x; }\n"
      "void main() {\n"
      "  for (int i = 0; i < 3 * int(one); i++)\n"
      "    while (color.x < 2.) color.x = inner(gl_FragCoord.x);\n"
      "}");
  EXPECT_THAT(outer.what(), HasSubstr("endless"));
  EXPECT_EQ(outer.line(), preamble_lines + 4);
}

TEST(Kernel, FinishesAMillionTurns) {
  const TestShader shader("void main() { for (int i = 0; i < 1000000 + X; i++) color.x += one; }");
  EXPECT_EQ(shader.draw(fastest, 2, 1)[1][0], 1000001);
}

TEST(Kernel, RunsNoPixelOutsideTheFrame) {
  const TestShader shader("void main() { while (X > 3 || Y > 1) color.y += one; color.x = one; }");
  EXPECT_EQ(shader.draw_every_way(3, 2)[5], (Pixel{1, 0, 0, 0}));
}

TEST(Kernel, RefusesWhatIsPastALimit) {
  EXPECT_THAT(fault_of("void main() { vec4 a[20000]; a[X] = vec4(1); color = a[Y]; }").what(),
              HasSubstr("limit of 262144 bytes"));
  std::string chain = "float f0(float x) { return x; }";
  for (int i = 1; i < 70; ++i) {
    chain +=
        "float f" + std::to_string(i) + "(float x) { return f" + std::to_string(i - 1) + "(x); }";
  }
  EXPECT_THAT(fault_of(chain + "void main() { color.x = f69(one); }").what(),
              HasSubstr("limit of 64"));
}

TEST(Kernel, KeepsCallsWhereInliningWouldExplode) {
  std::string source = "float f0(float x) { return x + one; }";
  for (int i = 1; i <= 18; ++i) {
    const std::string inner = "f" + std::to_string(i - 1);
    source +=
        "float f" + std::to_string(i) + "(float x) { return " + inner + "(" + inner + "(x)); }";
  }
  const TestShader shader(source + "void main() { if (X > 0) color.x = f18(float(X)); }");
  const Pixels pixels = shader.draw_every_way(2, 1, some_variants(0));
  EXPECT_EQ(pixels[0][0], 0);
  EXPECT_EQ(pixels[1][0], 1 + (1 << 18));
}

TEST(Kernel, TablesHoldWhatTheLoopWouldHaveComputed) {
  const auto loop = [](const std::string& count) {
    return R"(void main() {
    float phase = one;
    for (int i = 0; i < )" +
           count + R"(; i++) {
      phase = sin(phase * 3.1 + float(i));
      if (i > X * 60) break;
      if (cos(phase) > .8) color.x += exp(phase * gl_FragCoord.y);
      for (int j = 0; j < Y; j++) color.y += atan(phase, 2.) * float(j);
      color.z = phase;
    }
  })";
  };
  const Pixels drawn = TestShader(loop("300")).draw_every_way(7, 3, some_variants(3));
  // The same loop, with a bound that the compiler cannot count.
  EXPECT_TRUE(same_bits(drawn, TestShader(loop("300 * int(one)")).interpret(7, 3)));
}

TEST(Kernel, GivesTheSameZeroOnEveryInstructionSet) {
  const TestShader shader(R"(void main() {
    float plus = gl_FragCoord.x - gl_FragCoord.x, minus = -plus;
    float signalling = intBitsToFloat(0x7f800001 + X), quiet = sqrt(-gl_FragCoord.x);
    color = vec4(1. / min(plus, minus), 1. / max(minus, plus), min(minus, plus),
                 abs(min(gl_FragCoord.y, signalling)) + abs(max(quiet, gl_FragCoord.y)));
  })");
  EXPECT_EQ(shader.draw_every_way(2, 1, some_variants(0))[0][3], 1);
}

TEST(Kernel, DrawsPartOfAFrameAsTheWholeDoes) {
  const TestShader shader(
      "void main() { color = vec4(X, Y, dFdx(float(X * X)), dFdy(float(Y * Y))); }");
  const Pixels whole = shader.interpret(90, 30);
  for (const cpu::KernelOptions& variant : every_variant()) {
    Pixels part(std::size_t{71} * 19);
    cpu::DrawCall call = shader.call(part, 71);
    call.left = 3;
    call.bottom = 5;
    shader.kernel(variant).draw(call);
    for (int i = 0; i < 71 * 19; ++i) {
      ASSERT_EQ(part[i], whole[(i / 71 + 5) * 90 + i % 71 + 3]) << describe(variant);
    }
  }
}

TEST(Kernel, CanKeepWhatIsUnderDiscardedPixels) {
  const TestShader shader("void main() { if ((X + Y) % 3 == 0) discard; color = vec4(X); }");
  for (cpu::KernelOptions variant : every_variant()) {
    variant.keep_discarded = true;
    Pixels pixels(std::size_t{41} * 9, {1, 2, 3, 4});
    shader.kernel(variant).draw(shader.call(pixels, 41));
    for (int i = 0; i < 41 * 9; ++i) {
      const auto x = static_cast<float>(i % 41);
      ASSERT_EQ(pixels[i], ((i % 41 + i / 41) % 3 == 0 ? Pixel{1, 2, 3, 4} : Pixel{x, x, x, x}));
    }
  }
}

TEST(Kernel, IgnoresThreadCountAndRoundingMode) {
  const TestShader shader("void main() { color = sin(gl_FragCoord / (3. * one)); }");
  const Pixels expected = shader.interpret(300, 70);
  for (const int threads : {1, 2}) {
    tbb::task_arena(threads).execute([&] {
      std::fesetround(FE_UPWARD);
      const Pixels drawn = shader.draw(fastest, 300, 70);
      EXPECT_EQ(std::fegetround(), FE_UPWARD);
      std::fesetround(FE_TONEAREST);
      EXPECT_TRUE(same_bits(drawn, expected));
    });
  }
}

TEST(Kernel, ALongJobRacesOnceAndDrawsTheSame) {
  std::string folder = std::filesystem::temp_directory_path() / "whorl-race-XXXXXX";
  const auto cache = std::make_shared<os::DiskCache>(::mkdtemp(folder.data()));
  const TestShader shader("void main() { color = sin(gl_FragCoord * one); }");
  const cpu::KernelOptions endless = {
      .isa = fastest.isa, .target = TexelFormat::rgba32f, .expected_pixels = INT64_MAX - 1};
  const Pixels expected = shader.draw(fastest, 231, 67);
  const cpu::Kernel kernel(shader.spirv(), endless, cache);
  EXPECT_FALSE(cpu::compile_through(*cache, shader.spirv(), endless).layout.won_race);
  for (int run = 0; run < 2; ++run) {
    Pixels drawn(expected.size());
    kernel.draw(shader.call(drawn, 231));
    EXPECT_TRUE(same_bits(drawn, expected));
  }
  const cpu::CompiledShader kept = cpu::compile_through(*cache, shader.spirv(), endless);
  EXPECT_TRUE(kept.layout.won_race);
  EXPECT_EQ(kept.layout.shape.vectors(), kernel.shape().vectors());
  std::filesystem::remove_all(folder);
}

TEST(Kernel, DrawsTheSameFromTheCache) {
  std::string folder = std::filesystem::temp_directory_path() / "whorl-kernel-XXXXXX";
  const auto cache = std::make_shared<os::DiskCache>(::mkdtemp(folder.data()));
  const TestShader shader(random_program(1));
  const Pixels expected = shader.interpret(19, 9);
  for (int run = 0; run < 2; ++run) {
    Pixels drawn(expected.size());
    const cpu::KernelOptions options = {.isa = fastest.isa, .target = TexelFormat::rgba32f};
    cpu::Kernel(shader.spirv(), options, cache).draw(shader.call(drawn, 19));
    EXPECT_TRUE(same_bits(drawn, expected));
    EXPECT_FALSE(std::filesystem::is_empty(folder));
  }
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace whorl::test
