// What only the GPU back end has to get right. The language and sampling tests run on it too.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cfenv>
#include <future>

#include "backend/gpu/device.h"
#include "backend/gpu/pace.h"
#include "engine/harness.h"
#include "engine/random_program.h"
#include "whorl/gpu.h"
#include "whorl/renderer.h"

namespace whorl::test {
namespace {

void expect_as_interpreted(const std::string& source, int width, int height) {
  const TestShader shader(source);
  const Pixels drawn = shader.draw_on(Backend::gpu, width, height);
  const Pixels expected = shader.interpret(width, height);
  for (std::size_t i = 0; i < drawn.size(); ++i) ASSERT_EQ(drawn[i], expected[i]) << i << source;
}

// `--gtest_repeat=N --gtest_shuffle` tries other seeds.
TEST(Gpu, RunsRandomProgramsAsTheInterpreterDoes) {
  for (int seed = first_seed(); seed < first_seed() + 5; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    expect_as_interpreted(random_program(seed, Arithmetic::exact), 19, 9);
  }
}

TEST(Gpu, TakesEveryWayOutOfALongChain) {
  std::string chain;
  std::string returns;
  for (int i = 0; i < 90; ++i) {
    chain += fmt::format("if (X == {0}) a[Y] = {0}.; else ", i);
    returns += fmt::format("sum += a[{} + Y]; if (X == {}) return sum;", i % 2, i);
  }
  expect_as_interpreted("float a[70]; float f() { float sum = one; " + returns + "return -sum; }" +
                            "void main() {" + chain + "a[1] = -1.; color.xy = vec2(a[Y], f()); }",
                        92, 2);
}

TEST(Gpu, ComputesPerFrameTablesBeforeTheyAreRead) {
  expect_as_interpreted(
      "uniform int steps[9]; void main() {"
      "  float t[8] = float[](one, 2., 3. * one, -one, one + 7., float(steps[3]), 9., one / 4.);"
      "  if (X > 2) color.x = t[X + Y];"
      "  for (int i = 0; i < X; i++) color.y += t[steps[i]] + t[steps[int(one)] + 3]; }",
      9, 2);
}

TEST(Gpu, OneFormulaRoundsAlikeInAShortLoopAndALongOne) {
  const TestShader shader(
      "float f(float i) { return i * .577 + .433; } void main() { float seen[40];"
      "  for (int i = 0; i < 40 * int(one); i++) seen[i] = f(float(i));"
      "  for (int i = 0; i < 12; i++) color.x += float(seen[i] == f(float(i))); }");
  EXPECT_EQ(shader.draw_on(Backend::gpu, 1, 1)[0][0], 12);
}

TEST(Gpu, TilesCoverAnAreaOnceWhateverTheirSizes) {
  constexpr Size area = {700, 390};
  std::vector<int> painted(std::size_t{area.width} * area.height);
  gpu::Tiling tiling(area);
  for (int squares = 1; const auto tile = tiling.next(squares); squares = squares * 3 % 37) {
    EXPECT_LE(gpu::squares_in(tile->size), squares);
    for (int y = 0; y < tile->size.height; ++y) {
      for (int x = 0; x < tile->size.width; ++x) {
        ++painted.at((tile->origin.y + y) * area.width + tile->origin.x + x);
      }
    }
  }
  EXPECT_EQ(std::ranges::count(painted, 1), std::ssize(painted));
}

TEST(Gpu, TilesStartSmallUnlessTheShaderIsLightAndFollowTheirTimes) {
  EXPECT_GE(gpu::Pace(1000).squares(), gpu::squares_in({3840, 2160}));
  gpu::Pace pace(1e8);
  EXPECT_EQ(pace.squares(), 1);
  for (const int expected : {4, 16, 20, 20}) {
    pace.record(pace.squares(), 0.001);
    EXPECT_EQ(pace.squares(), expected);
  }
  pace.record(1, 0.01);
  EXPECT_EQ(pace.squares(), 20);
  // Under a tenth of the 640 ms that Intel's driver allows is already too long.
  pace.record(20, 0.06);
  EXPECT_EQ(pace.squares(), 10);
  pace.record(8, 5);
  EXPECT_EQ(pace.squares(), 1);
}

/// The red of one pixel of a new renderer's frame; -1 for a failure.
int red_on_gpu(int frame) {
  const auto program =
      Program::load_text("void mainImage(out vec4 c, vec2 xy) { c.r = float(iFrame) / 255.; }",
                         "a.frag", {.cache_folder = ""});
  auto renderer = Renderer::create(*program, {.size = Size{1, 1}, .backend = Backend::gpu});
  std::array<std::uint8_t, 4> pixel = {};
  // A renderer belongs to no thread.
  const auto draw = [&] { return renderer->render({.frame = frame}, {pixel.data(), {1, 1}}); };
  return std::async(std::launch::async, draw).get() ? pixel[0] : -1;
}

TEST(Gpu, LeavesTheHostsContextAndRoundingAlone) {
  const auto host = gpu::Device::open();
  host->gl.glViewport(1, 2, 3, 4);
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(find_gpu()->name, host->abilities.device.name);
  EXPECT_EQ(red_on_gpu(7), 7);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  std::array<GLint, 4> viewport = {};
  host->gl.glGetIntegerv(GL_VIEWPORT, viewport.data());
  EXPECT_THAT(viewport, testing::ElementsAre(1, 2, 3, 4));
  EXPECT_NO_THROW(host->check());
}

TEST(Gpu, DrawsNoMoreOnceCancelled) {
  std::atomic<bool> cancel = false;
  auto renderer = Renderer::create(
      *Program::load("@ripple", {.cache_folder = ""}),
      {.size = Size{1, 1}, .backend = Backend::gpu, .monitor = {.cancel = &cancel}});
  std::uint32_t pixel = 12345;
  cancel = true;
  EXPECT_FALSE(renderer->render({}, {&pixel, {1, 1}}));
  EXPECT_EQ(pixel, 12345U);
  cancel = false;
  EXPECT_TRUE(renderer->render({}, {&pixel, {1, 1}}));
  EXPECT_NE(pixel, 12345U);
}

TEST(Gpu, SeparateRenderersRunInParallel) {
  std::array<std::future<int>, 3> reds;
  for (int i = 0; i < 3; ++i) reds[i] = std::async(std::launch::async, red_on_gpu, 10 + i);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(reds[i].get(), 10 + i);
}

}  // namespace
}  // namespace whorl::test
