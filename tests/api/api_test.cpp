// The library as a caller sees it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <future>

#include "whorl/whorl.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using Bytes = std::vector<std::uint8_t>;

constexpr std::string_view gradient = R"(
uniform float blue; // = 0.2 [0, 1] how blue it is
uniform float u_time;
uniform vec2 u_mouse;
void main() { gl_FragColor = vec4(floor(gl_FragCoord.xy + u_mouse) / 255., blue + u_time, 1.); })";

constexpr std::string_view counter = R"(
uniform sampler2D backbuffer;
uniform vec2 resolution;
void main() {
  gl_FragColor = vec4(texture2D(backbuffer, gl_FragCoord.xy / resolution).r + 1. / 255., 0., 0., 1.);
})";

std::string errors_of(const Result<>& result) {
  std::string text;
  for (const Diagnostic& error : result.errors()) text += to_string(error);
  return text;
}

class Library : public testing::Test {
 protected:
  Library() {
    std::string name = fs::temp_directory_path() / "whorl-XXXXXX";
    folder = ::mkdtemp(name.data());
    loading.cache_folder = folder / "cache";
  }
  void TearDown() override { fs::remove_all(folder); }

  Program load(std::string_view text, const std::string& name = "test.frag") const {
    Result<Program> program = Program::load_text(text, name, loading);
    EXPECT_EQ(errors_of(program), "");
    return *program;
  }

  Renderer renderer_for(std::string_view text, const RenderOptions& options = {.size = {{4, 2}}},
                        PixelFormat format = PixelFormat::rgba8) const {
    Result<Renderer> renderer = Renderer::create(load(text), options, format);
    EXPECT_EQ(errors_of(renderer), "");
    return *std::move(renderer);
  }

  static Bytes frame(Renderer& renderer, const FrameTime& time = {}) {
    Bytes pixels(std::size_t{4} * renderer.size().width * renderer.size().height);
    EXPECT_EQ(errors_of(renderer.render(time, {pixels.data(), renderer.size()})), "");
    return pixels;
  }

  fs::path folder;
  LoadOptions loading;
};

TEST_F(Library, ListsParameters) {
  const Program program = load(gradient);
  ASSERT_EQ(program.parameters().size(), 1);
  const Parameter& blue = program.parameters()[0];
  EXPECT_EQ(std::tie(blue.name, blue.type, blue.default_value, blue.maximum, blue.description),
            std::tuple("blue", "float", "0.2", 1.0, "how blue it is"));
}

TEST_F(Library, DrawsARegionBottomUpAndLeavesThePaddingAlone) {
  Renderer renderer = renderer_for(gradient, {.size = {{8, 8}}});
  Bytes memory(12, 7);
  memory.resize(16, 9);
  memory.insert(memory.begin(), 8, 7);
  const ImageView view = {.pixels = &memory[12], .size = {2, 2}, .stride = -12};
  ASSERT_TRUE(renderer.render({}, view, {3, 1}));
  EXPECT_THAT(memory, ElementsAre(3, 5, 51, 255, 4, 5, 51, 255, 7, 7, 7, 7,  //
                                  3, 6, 51, 255, 4, 6, 51, 255, 9, 9, 9, 9));
}

TEST_F(Library, FloatsAreNotClamped) {
  Renderer renderer = renderer_for("void main() { gl_FragColor = vec4(-1., 2.5, 0., 1.); }",
                                   {.size = {{1, 1}}}, PixelFormat::rgba32f);
  std::array<float, 4> pixel{};
  ASSERT_TRUE(renderer.render({}, {pixel.data(), {1, 1}, PixelFormat::rgba32f}));
  EXPECT_THAT(pixel, ElementsAre(-1, 2.5, 0, 1));
}

TEST_F(Library, RefusesATargetThatDoesNotFit) {
  Renderer renderer = renderer_for(gradient);
  Bytes memory(1024);
  const auto attempt = [&](const ImageView& view, Point origin = {}, const FrameTime& time = {}) {
    return errors_of(renderer.render(time, view, origin));
  };
  EXPECT_THAT(attempt({nullptr, {4, 2}}), HasSubstr("no pixels"));
  EXPECT_THAT(attempt({memory.data(), {4, 2}}, {1, 0}), HasSubstr("within the 4x2 frame"));
  EXPECT_THAT(attempt({memory.data(), {4, 2}, PixelFormat::rgba32f}), HasSubstr("format"));
  EXPECT_THAT(attempt({memory.data(), {4, 2}, PixelFormat::rgba8, 8}), HasSubstr("overlap"));
  EXPECT_THAT(attempt({memory.data(), {4, 2}}, {}, {.fps = 0}), HasSubstr("rate"));
}

TEST_F(Library, ValuesChangeBetweenFramesAndABadOneChangesNothing) {
  Renderer renderer = renderer_for(gradient);
  ASSERT_TRUE(renderer.set("blue", std::array{0.4F}));
  EXPECT_EQ(frame(renderer)[2], 102);
  ASSERT_TRUE(renderer.set("blue", "time"));
  EXPECT_THAT(errors_of(renderer.set("blue", "1, 2")), HasSubstr("takes 1 number"));
  EXPECT_THAT(errors_of(renderer.set("blu", "1")), HasSubstr("did you mean 'blue'"));
  EXPECT_EQ(frame(renderer, {.seconds = 0.1})[2], 51);
  renderer.set_mouse(Point{3, 0});
  EXPECT_EQ(frame(renderer)[0], 3);
}

TEST_F(Library, FeedbackIsTheSameInAnyOrderOfFrames) {
  Renderer renderer = renderer_for(counter);
  for (const int number : {4, 5, 5, 2, 40, 0}) {
    EXPECT_EQ(frame(renderer, {.seconds = number / 30.0})[0], number + 1);
  }
  Bytes memory(32);
  EXPECT_THAT(errors_of(renderer.render({.seconds = 1e6}, {memory.data(), {4, 2}})),
              HasSubstr("limit is 1000000 frames"));
}

TEST_F(Library, WarnsOnceAboutWhatIsUnsetAndStrictMakesThatAnError) {
  constexpr std::string_view text =
      "uniform float amount; uniform sampler2D map;"
      "void main() { gl_FragColor = texture2D(map, vec2(0.)) * amount; }";
  std::vector<std::string> heard;
  RenderOptions options = {.size = {{4, 2}}};
  options.monitor.on_diagnostic = [&](const Diagnostic& one) { heard.push_back(with_hints(one)); };
  Renderer renderer = renderer_for(text, options);
  frame(renderer);
  frame(renderer);
  EXPECT_THAT(heard, ElementsAre(HasSubstr("amount=VALUE"), HasSubstr("map=FILE"),
                                 HasSubstr("transparent")));

  options.monitor.strict = true;
  Bytes memory(32);
  EXPECT_THAT(errors_of(renderer_for(text, options).render({}, {memory.data(), {4, 2}})),
              HasSubstr("error: uniform 'amount'"));
}

TEST_F(Library, ACancelledRendererFailsAndThenCarriesOn) {
  std::atomic<bool> cancel = false;
  Renderer renderer = renderer_for(counter, {.size = {{4, 2}}, .monitor = {.cancel = &cancel}});
  frame(renderer);
  cancel = true;
  Bytes memory(32);
  EXPECT_THAT(errors_of(renderer.render({.frame = 3}, {memory.data(), {4, 2}})),
              HasSubstr("cancelled"));
  cancel = false;
  EXPECT_EQ(frame(renderer, {.frame = 3})[0], 4);
}

TEST_F(Library, RenderersOfOneProgramRunAtOnce) {
  const Program program = load(counter);
  const auto play = [&](int last) {
    Renderer renderer = *Renderer::create(
        program, {.size = {{64, 64}}, .values = {{"resolution", "width * 1, height"}}});
    return frame(renderer, {.frame = last})[0];
  };
  std::vector<std::future<std::uint8_t>> jobs;
  for (int i = 0; i < 4; ++i) jobs.push_back(std::async(std::launch::async, play, 50 * i));
  for (int i = 0; i < 4; ++i) EXPECT_EQ(jobs[i].get(), 50 * i + 1);
}

TEST_F(Library, AnInputReadsOnlyItsOwnFolderUnlessMoreAreAllowed) {
  fs::create_directory(folder / "scenes");
  std::ofstream(folder / "flat.frag") << gradient;
  std::ofstream(folder / "scenes/a.toml") << "[[layer]]\nshader = '../flat.frag'";
  EXPECT_THAT(errors_of(Program::load(folder / "scenes/a.toml", loading)),
              HasSubstr("allowed_folders"));
  loading.allowed_folders = {folder};
  EXPECT_EQ(errors_of(Program::load(folder / "scenes/a.toml", loading)), "");
}

TEST_F(Library, AThousandLoadsLeaveNothingBehind) {
  const auto count_entries = [](const char* path) {
    return std::distance(fs::directory_iterator(path), {});
  };
  const auto in_use = [&] {
    const struct mallinfo2 heap = ::mallinfo2();
    std::ifstream maps("/proc/self/maps");
    return std::tuple(heap.uordblks + heap.hblkhd, count_entries("/proc/self/fd"),
                      std::count(std::istreambuf_iterator<char>(maps), {}, '\n'));
  };
  const auto cycle = [&](int times) {
    for (int i = 0; i < times; ++i) {
      Renderer renderer = renderer_for(i % 2 == 0 ? gradient : counter);
      frame(renderer);
    }
  };
  cycle(50);
  const auto [bytes, files, mappings] = in_use();
  cycle(1000);
  const auto [later_bytes, later_files, later_mappings] = in_use();
  EXPECT_LT(later_bytes, bytes + 32'000);
  EXPECT_EQ(later_files, files);
  EXPECT_LT(later_mappings, mappings + 50);
}

TEST(Diagnostic, PointsAtTheColumnAndIsSafeForATerminal) {
  EXPECT_EQ(to_string({Severity::warning, "odd \x1b[2J", {{"a.frag", 3, 5, "\té x;"}}}),
            "a.frag:3:5: warning: odd ?[2J\n  \té x;\n  \t  ^\n");
  EXPECT_EQ(to_string({.message = "no"}), "error: no\n");
  const std::string line = std::string(5000, 'a') + "X" + std::string(5000, 'b');
  const std::string shown = to_string({.message = "long", .location = {{"a", 1, 5001, line}}});
  ASSERT_LT(shown.size(), 400);
  const auto column_of = [&](char c) { return shown.find(c) - shown.rfind('\n', shown.find(c)); };
  EXPECT_EQ(column_of('X'), column_of('^'));
}

TEST(Events, AScriptMayBeSavedInAnyWay) {
  const auto events =
      parse_events("\xEF\xBB\xBF# keys\r\n2 Tap SPACE\r\n\r\n1\tclick 3, 4 # go\r", "a");
  ASSERT_EQ(errors_of(events), "");
  ASSERT_EQ(events->size(), 4);
  EXPECT_EQ((*events)[0].position, (Point{3, 4}));
  EXPECT_EQ((*events)[1].kind, Event::Kind::release);
  EXPECT_EQ((*events)[2].key, 32);
}

TEST(Events, AFaultNamesItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"press", "a:1:1: error: expected a time"},
      {"\n1 pres", "a:2:3: error: expected an action; did you mean 'press'?"},
      {"0,5 press", "decimals take a point"},
      {"1 move 3", "expected X,Y"},
      {"1 down spcae", "did you mean 'space'?"},
      {"1 down 300", "0 to 255"},
      {"1 up a b", "end of the line"}};
  for (const auto& [script, message] : cases) {
    EXPECT_THAT(errors_of(parse_events(script, "a")), HasSubstr(message));
  }
}

TEST(Date, ReadsIsoDates) {
  EXPECT_EQ(parse_date("2024-02-29"), (Date{2024, 2, 29}));
  EXPECT_EQ(parse_date("2024-12-31 01:02"), (Date{2024, 12, 31, 3720}));
  EXPECT_EQ(parse_date("2024-12-31T01:02:03.5+05:30"), (Date{2024, 12, 31, 3723.5}));
  for (const char* text :
       {"", "2023-02-29", "01/02/2024", "2024-1-2", "2024-01-02T24:00", "2024-01-02x"}) {
    EXPECT_EQ(parse_date(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace whorl
