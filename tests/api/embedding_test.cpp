// What a host program relies on: live textures, its own state left alone, and the C API.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cfenv>
#include <cmath>
#include <csignal>
#include <future>

#include "whorl/c_api.h"
#include "whorl/renderer.h"

namespace whorl::embedding {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* doubler = R"(
uniform sampler2D noise; // = @noise
uniform sampler2D photo;
uniform float gain; // = 2.0 [0, 4] brightness
varying vec2 vUv;
void main() {
  gl_FragColor = vec4(gain * texture2D(photo, vUv).rgb, 1. + texture2D(noise, vUv).r);
})";

constexpr const char* faulty = "void main() {\n  gl_FragColor = nothing;\n}";

Result<Program> uncached(const char* text) {
  return Program::load_text(text, "test.frag", {.cache_folder = ""});
}

std::string message_of(const Result<>& result) { return result ? "" : result.errors()[0].message; }

TEST(Knobs, ChangeWithoutLosingEarlierValuesOrTheLivePicture) {
  const Program program = *uncached(R"(#version 300 es
#define COUNT 1
const float GREEN = 0.;
uniform float blue; uniform sampler2D photo; out vec4 color;
void main() {
  float table[COUNT];
  color = vec4(texture(photo, vec2(.5)).r, GREEN, blue, float(table.length()) / 255.);
})");
  ASSERT_EQ(program.knobs().size(), 2);
  const Size size = {1, 1};
  Renderer renderer = *Renderer::create(program, {.textures = {{"photo", {.live = {{size}}}}}});
  std::array<std::uint8_t, 4> pixel = {7, 0, 0, 255};
  ASSERT_TRUE(renderer.set_texture("photo", {pixel.data(), size}));
  ASSERT_TRUE(renderer.set("blue", std::array{1.0F}));
  ASSERT_TRUE(renderer.set("GREEN", "0.2"));
  ASSERT_TRUE(renderer.set("COUNT", std::array{3.0F}));
  EXPECT_THAT(message_of(renderer.set("COUNT", "1..2")), HasSubstr("plain number"));
  EXPECT_THAT(message_of(renderer.set("blue", std::array{1.0F, 2.0F})), HasSubstr("1 number"));
  ASSERT_TRUE(renderer.render({}, {pixel.data(), size}));
  EXPECT_THAT(pixel, ElementsAre(7, 51, 255, 3));
}

TEST(LiveTexture, ShowsTheCallersLastPictureTheRightWayUp) {
  const Program program = *uncached(doubler);
  ASSERT_EQ(program.picture_sampler(), "photo");
  const Size size = {1, 2};
  Renderer renderer = *Renderer::create(program, {.textures = {{"photo", {.live = {{size}}}}}});
  ASSERT_EQ(renderer.size(), size);
  std::array<std::uint8_t, 8> out{};
  ASSERT_TRUE(renderer.render({}, {out.data(), size}));
  EXPECT_THAT(out, ElementsAre(0, 0, 0, 255, 0, 0, 0, 255));

  std::array<std::uint8_t, 12> in = {1, 2, 3, 255, 9, 9, 9, 9, 4, 5, 6, 255};
  ASSERT_TRUE(renderer.set_texture("photo", {.pixels = in.data(), .size = size, .stride = 8}));
  in = {};
  EXPECT_THAT(message_of(renderer.set_texture("photo", {in.data(), {2, 1}})), HasSubstr("1x2"));
  EXPECT_THAT(message_of(renderer.set_texture("noise", {in.data(), size})), HasSubstr("live"));
  EXPECT_THAT(message_of(renderer.set_texture("photo", {nullptr, size})), HasSubstr("no pixels"));
  ASSERT_TRUE(renderer.render({}, {out.data(), size}));
  EXPECT_THAT(out, ElementsAre(2, 4, 6, 255, 8, 10, 12, 255));
}

TEST(HostProgram, ItsFloatingPointModeNeitherMattersNorChanges) {
  const auto draw = [] {
    const Program program = *uncached(R"(
      uniform float third; // = 1 / 3
      uniform float zero;  // = 0
      void main() { gl_FragColor = vec4(third, gl_FragCoord.x / 7., 0.1, 1. / zero); })");
    std::vector<float> pixels(4UL * 64 * 64);
    Renderer renderer = *Renderer::create(program, {.size = {{64, 64}}}, PixelFormat::rgba32f);
    EXPECT_TRUE(renderer.render({}, {pixels.data(), {64, 64}, PixelFormat::rgba32f}));
    return pixels;
  };
  std::fesetround(FE_TOWARDZERO);
  std::feclearexcept(FE_ALL_EXCEPT);
  ::feenableexcept(FE_DIVBYZERO | FE_INVALID);
  const int traps = ::fegetexcept();
  const std::vector<float> in_odd_mode = draw();
  const std::array after = {std::fegetround(), std::fetestexcept(FE_ALL_EXCEPT), ::fegetexcept()};
  std::fesetenv(FE_DFL_ENV);
  EXPECT_THAT(after, ElementsAre(FE_TOWARDZERO, 0, traps));
  EXPECT_EQ(in_odd_mode[0], 1.0F / 3);
  EXPECT_EQ(in_odd_mode, draw());
}

TEST(HostProgram, MayIgnoreItsChildren) {
  std::signal(SIGCHLD, SIG_IGN);
  EXPECT_THAT(message_of(uncached(faulty)), HasSubstr("nothing"));
  EXPECT_EQ(message_of(uncached(doubler)), "");
  std::signal(SIGCHLD, SIG_DFL);
}

TEST(HostProgram, LoadsCompilesAndDrawsOnManyThreads) {
  const auto job = [](int number) {
    const std::string red = std::to_string(number) + " / 255 + 0 * time";
    Renderer renderer = *Renderer::create(*uncached(R"(
      uniform float red;
      uniform sampler2D map; // = @checker,mipmap
      void main() { gl_FragColor = vec4(red, texture2D(map, gl_FragCoord.xy / 9.).gba); })"),
                                          {.size = {{256, 256}}, .values = {{"red", red}}});
    std::vector<std::uint8_t> pixels(4UL * 256 * 256);
    EXPECT_TRUE(renderer.render({}, {pixels.data(), renderer.size()}));
    return int{pixels[0]};
  };
  std::vector<std::future<int>> jobs;
  for (int i = 0; i < 4; ++i) jobs.push_back(std::async(std::launch::async, job, i));
  for (int i = 0; i < 4; ++i) EXPECT_EQ(jobs[i].get(), i);
}

/// Takes the errors, and gives the first one's message.
std::string taken(WhorlDiagnostic* errors) {
  const std::string message = errors != nullptr ? errors->message : "";
  whorl_errors_free(errors);
  return message;
}

constexpr WhorlLoadOptions no_cache = {.cache_folder = ""};

TEST(CApi, AnErrorCarriesItsFileAndLine) {
  WhorlProgram* program = nullptr;
  WhorlDiagnostic* errors = whorl_program_load_text(faulty, "mine.frag", &no_cache, &program);
  ASSERT_NE(errors, nullptr);
  EXPECT_EQ(program, nullptr);
  EXPECT_EQ(errors->severity, WHORL_ERROR);
  EXPECT_STREQ(errors->file, "mine.frag");
  EXPECT_EQ(errors->line, 2);
  EXPECT_THAT(errors->text, HasSubstr("mine.frag:2:18: error: "));
  whorl_errors_free(errors);
}

TEST(CApi, DrawsAPartInFloatsFromALiveTextureAndCanBeCancelled) {
  WhorlProgram* program = nullptr;
  ASSERT_EQ(taken(whorl_program_load_text(doubler, "a.frag", &no_cache, &program)), "");
  std::vector<std::string> listed;
  for (WhorlParameter one; whorl_program_parameter(program, listed.size(), &one);) {
    listed.push_back(std::string(one.name) + (std::isnan(one.maximum) ? "" : one.default_value));
  }
  EXPECT_THAT(listed, testing::UnorderedElementsAre("noise", "photo", "gain2.0"));

  WhorlCancel* cancel = whorl_cancel_create();
  const WhorlTexture photo = {"photo", ",nearest", 2, 1, WHORL_RGBA32F};
  const WhorlRenderOptions options = {.format = WHORL_RGBA32F,
                                      .textures = &photo,
                                      .texture_count = 1,
                                      .monitor = {.cancel = cancel}};
  WhorlRenderer* renderer = nullptr;
  ASSERT_EQ(taken(whorl_renderer_create(program, &options, &renderer)), "");
  whorl_program_free(program);
  EXPECT_EQ(whorl_renderer_width(renderer), 2);
  EXPECT_EQ(whorl_renderer_height(renderer), 1);

  std::array<float, 8> in = {0, 0, 0, 1, -1, 2, 300, 1};
  std::array<float, 4> out{};
  const WhorlImage picture = {in.data(), 2, 1, WHORL_RGBA32F};
  const WhorlImage target = {out.data(), 1, 1, WHORL_RGBA32F};
  const WhorlFrame right_half = {.left = 1};
  const float gain = 3;
  EXPECT_EQ(taken(whorl_renderer_set_texture(renderer, "photo", &picture)), "");
  EXPECT_EQ(taken(whorl_renderer_set_floats(renderer, "gain", &gain, 1)), "");
  EXPECT_THAT(taken(whorl_renderer_set(renderer, "gian", "1")), HasSubstr("'gain'"));
  whorl_cancel_set(cancel, true);
  EXPECT_EQ(taken(whorl_render(renderer, &right_half, &target)), "cancelled");
  whorl_cancel_set(cancel, false);
  EXPECT_EQ(taken(whorl_render(renderer, &right_half, &target)), "");
  EXPECT_THAT(out, ElementsAre(-3, 6, 900, testing::Ge(1)));
  whorl_renderer_free(renderer);
  whorl_cancel_free(cancel);
}

TEST(CApi, MessagesReachTheCallbackAndThePointerReachesAShaderOnTheGpu) {
  const std::array<const char*, 2> defines = {"SCALE=255.", nullptr};
  const WhorlLoadOptions loading = {.defines = defines.data(), .cache_folder = ""};
  WhorlProgram* program = nullptr;
  ASSERT_EQ(taken(whorl_program_load_text("uniform vec2 u_mouse; uniform float unset; void main() {"
                                          "gl_FragColor = vec4(u_mouse.x / SCALE, unset, 0, 1); }",
                                          "a.frag", &loading, &program)),
            "");
  std::string heard;
  const auto hear = [](const WhorlDiagnostic* diagnostic, void* context) {
    *static_cast<std::string*>(context) += diagnostic->text;
  };
  const WhorlRenderOptions options = {
      .width = 8, .height = 8, .backend = WHORL_GPU, .monitor = {hear, &heard}};
  WhorlRenderer* renderer = nullptr;
  ASSERT_EQ(taken(whorl_renderer_create(program, &options, &renderer)), "");
  std::array<std::uint8_t, 4> pixel{};
  const WhorlImage target = {pixel.data(), 1, 1};
  EXPECT_EQ(taken(whorl_renderer_set_mouse(renderer, true, 5, 0)), "");
  EXPECT_EQ(taken(whorl_render(renderer, nullptr, &target)), "");
  EXPECT_THAT(pixel, ElementsAre(5, 0, 0, 255));
  EXPECT_THAT(heard, HasSubstr("warning: uniform 'unset'"));
  EXPECT_THAT(heard, HasSubstr("note: drawing on"));
  whorl_renderer_free(renderer);
  whorl_program_free(program);
}

}  // namespace
}  // namespace whorl::embedding
