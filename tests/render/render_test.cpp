// The parts of the renderer that need no shader: values, controls and sound textures.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "render/builtins.h"
#include "render/controls.h"
#include "render/easing.h"
#include "render/layout.h"
#include "render/sound_texture.h"
#include "render/value.h"
#include "render/values.h"

namespace whorl::render {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

std::vector<double> evaluate(const std::string& text, const ValueShape& shape) {
  Builtins builtins;
  const std::array tint = {1.0, 0.5, 0.0, 1.0};
  std::vector<Variable> variables = builtins.variables();
  variables.push_back({"tint", tint, true});
  Value value(text, shape, variables);
  builtins.update({.seconds = 2, .frame = 60, .progress = 0.25}, {.size = {200, 100}}, {});
  const std::span<const double> numbers = value.evaluate();
  return {numbers.begin(), numbers.end()};
}

TEST(Value, ReadsEveryForm) {
  struct Case {
    std::string text;
    ValueShape shape;
    std::vector<double> numbers;
  };
  const std::vector<Case> cases = {
      {" 1e3 ", {}, {1000}},
      {"0.5f", {}, {0.5}},
      {"-.5, 2.", {2}, {-0.5, 2}},
      {"true", {}, {1}},
      {"time * 1000", {}, {2000}},
      {"width / height, max(frame, 70)", {2}, {2, 70}},
      {"time >= 2 && frame == 60 ? cos(pi) : 0", {}, {-1}},
      {"mod(-1, 3), 7 % 4, fract(1.25), clamp(5, 0, 2)", {4}, {2, 3, 0.25, 2}},
      {"red", {3}, {1, 0, 0}},
      {"tan", {3}, {210 / 255.0, 180 / 255.0, 140 / 255.0}},
      {"336699", {4}, {0.2, 0.4, 0.6, 1}},
      {"336699", {}, {336699}},
      {"#f003", {4}, {1, 0, 0, 0.2}},
      {"vec3(0.5)", {3}, {0.5, 0.5, 0.5}},
      {"vec4(vec2(1, 2), 3, time)", {4}, {1, 2, 3, 2}},
      {"mat2(3)", {2, 2}, {3, 0, 0, 3}},
      {"[1, 2]", {2}, {1, 2}},
      {"1, 2", {2, 1, 2}, {1, 2, 0, 0}},
      {"tint * 0.5", {3}, {0.5, 0.25, 0}},
      {"tint.g + 1", {}, {1.5}},
      {"0..8", {}, {2}},
      {"-1.0..time", {}, {-0.25}},
      {"0,0..4,8", {2}, {1, 2}},
      {"black..white", {3}, {0.25, 0.25, 0.25}},
      {"0: 0; 4: 8", {}, {4}},
      {"3s: 5; 4s: 8", {}, {5}},
      {"0: 1; 1: 7;", {}, {7}},
      {"0: 0; 2: 1; 2: 9; 3: 0", {}, {9}},
      {"0%: 0\n50%: 4\n100%: 0", {}, {2}},
      {"0: black; 4 hold: white", {3}, {0, 0, 0}},
      {"0: 0, time > 1 ? 2 : 0; 4 ease-in-quad: 4, 2", {2}, {1, 2}},
      {"(0: 0; 4: 8), 1, (0..8)", {3}, {4, 1, 2}},
      {"0: 0; 4: 3", {.whole = true}, {2}},
      {"0,0,0..4,4,4", {.rows = 4, .is_color = true}, {1, 1, 1, 1}},
      {"0..3", {.whole = true}, {1}},
      {"1, 2, 3", {.rows = 2, .fitted = true}, {1, 2}},
      {"1", {.rows = 2, .fitted = true}, {1, 0}},
  };
  for (const Case& one : cases) {
    EXPECT_THAT(evaluate(one.text, one.shape), Pointwise(DoubleNear(1e-6), one.numbers))
        << one.text;
  }
}

TEST(Value, SaysWhatIsWrong) {
  const std::vector<std::tuple<std::string, ValueShape, std::string>> cases = {
      {"", {}, "missing"},
      {"0,5", {}, "takes 1 number, not 2"},
      {"100", {3}, "3 numbers or a colour, not 1"},
      {"red", {}, "not a colour"},
      {"reed", {3}, "colour's name"},
      {"#12345", {3}, "hex digits"},
      {"tiem * 2", {}, "did you mean 'time'"},
      {"time = 3", {}, "'=='"},
      {"(1", {}, "parenthesis"},
      {"0..1..0", {}, "key frames"},
      {"0: 0; 1 ease-ot: 1", {}, "did you mean 'ease-out'"},
      {"0: 0; 1: 1 ease-out", {}, "before the colon"},
      {"0: 0, 1: 1", {}, "semicolons"},
      {"1: 0; 0: 1", {}, "out of order"},
      {"0: 0; 50%: 1", {}, "all in seconds"},
      {"0: 0; 1", {}, "not a key frame"},
      {"soon: 0", {}, "seconds or a percentage"},
      {"0: 0; 1 cubic-bezier(2, 0, 1, 1): 1", {}, "from 0 to 1"},
      {"1...2", {}, "two dots"},
      {"1,2,3", {2, 1, 2}, "2 for each element"},
      {std::string(5000, '('), {}, "limit"},
  };
  for (const auto& [text, shape, reason] : cases) {
    const auto attempt = [&] { evaluate(text, shape); };
    EXPECT_THAT(attempt, testing::ThrowsMessage<BadValue>(HasSubstr(reason))) << text;
  }
}

TEST(Value, FollowsOnlyWhatItsOwnNumbersName) {
  const Builtins builtins;
  const double two = 2;
  std::vector<Variable> variables = builtins.variables();
  variables.push_back({"line_width", {&two, 1}});
  variables.push_back({"clickiness", {&two, 1}});
  const auto follows = [&](const char* text, int rows) {
    const Dependence found =
        Value(text, ValueShape{.rows = rows, .fitted = true}, variables).dependence();
    return std::tuple(found.size, found.pointer, found.button);
  };
  EXPECT_EQ(follows("line_width * clickiness", 1), std::tuple(false, false, false));
  EXPECT_EQ(follows("1 / width", 1), std::tuple(true, false, false));
  EXPECT_EQ(follows("mouse_x, mouse_y, mouse_down", 2), std::tuple(false, true, false));
  EXPECT_EQ(follows("mouse_x, mouse_y, mouse_down", 3), std::tuple(false, true, true));
}

TEST(Easing, EveryCurveRunsFromZeroToOneWithoutAJump) {
  for (const std::string way : {"ease-in-", "ease-out-", "ease-in-out-"}) {
    for (const char* curve :
         {"sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"}) {
      const Easing easing = read_easing(way + curve);
      EXPECT_NEAR(easing(0), 0, 1e-9) << way << curve;
      EXPECT_NEAR(easing(1), 1, 1e-9) << way << curve;
      for (int step = 0; step < 1000; ++step) {
        ASSERT_NEAR(easing(step / 1000.0), easing((step + 1) / 1000.0), 0.05) << way << curve;
      }
    }
  }
}

TEST(Easing, HasTheUsualValues) {
  EXPECT_NEAR(read_easing("ease")(0.5), 0.8024, 1e-4);
  EXPECT_NEAR(read_easing("ease_in_out")(0.5), 0.5, 1e-9);
  EXPECT_NEAR(read_easing("cubic-bezier(0, 0, 1, 1)")(0.3), 0.3, 1e-9);
  EXPECT_NEAR(read_easing("easeOutBack")(0.58), 1.1, 1e-3);
  EXPECT_NEAR(read_easing("ease-out-bounce")(0.5), 0.765625, 1e-9);
}

TEST(Builtins, TheDateAdvancesPastMidnightOnALeapDay) {
  Builtins builtins;
  builtins.update({.seconds = 2.5}, {}, {2024, 2, 28, 86399});
  EXPECT_EQ(std::tuple(builtins.year, builtins.month, builtins.day, builtins.day_seconds),
            std::tuple(2024, 2, 29, 1.5));
}

TEST(Layout, LayersThatMeetLeaveNoGap) {
  PassGraph graph;
  for (int i = 0; i < 3; ++i) graph.scopes.push_back({"a.", 0, {{i / 3.0, 0, 1 / 3.0, 1}}});
  const std::vector<Canvas> canvases = lay_out(graph, {100, 10});
  int edge = 0;
  for (const Canvas& canvas : std::span(canvases).subspan(1)) {
    EXPECT_EQ(canvas.corner.x, edge);
    edge += canvas.size.width;
  }
  EXPECT_EQ(edge, 100);
}

Controls scripted(std::string_view script) {
  Controls controls;
  const auto events = parse_events(script, "script");
  for (const Event& event : *events) controls.add(event);
  return controls;
}

Moment frame_of(Controls& controls, int frame) {
  Moment moment = {.seconds = frame / 10.0, .frame = frame, .fps = 10};
  controls.apply(moment);
  return moment;
}

TEST(Controls, ThePointerIsTheSameInAnyOrderOfFrames) {
  Controls controls =
      scripted("0.1 move 5,5\n0.3 press 10,20\n0.7 glide 50,20\n0.8 release\n0.9 move 0,0");
  // x, drag x, down, clicked
  const std::vector<std::tuple<double, double, bool, bool>> wanted = {
      {0, 0, false, false},   {5, 0, false, false},  {5, 0, false, false},  {10, 10, true, true},
      {20, 20, true, false},  {30, 30, true, false}, {40, 40, true, false}, {50, 50, true, false},
      {50, 50, false, false}, {0, 50, false, false}};
  for (const int frame : {0, 1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 4, 3, 9, 0}) {
    const Pointer pointer = frame_of(controls, frame).pointer;
    EXPECT_EQ(std::tuple(pointer.now.x, pointer.drag.x, pointer.down, pointer.clicked),
              wanted[frame])
        << frame;
  }
}

TEST(Controls, ATapBetweenFramesShowsForOneFrame) {
  Controls controls = scripted("0.15 tap a\n0.3 down A\n0.5 up 65");
  std::string states;
  for (int frame = 1; frame <= 5; ++frame) {
    const Keys keys = frame_of(controls, frame).keys;
    states += {keys.held[65] ? 'h' : '-', keys.pressed[65] ? 'p' : '-',
               keys.toggled[65] ? 't' : '-', ' '};
  }
  EXPECT_EQ(states, "--- hpt hp- h-- --- ");
}

TEST(SoundTexture, AToneShowsAtItsFrequencyAndLevel) {
  constexpr int bin = 100;
  constexpr double amplitude = 0.01;
  std::vector<float> samples(sound_history());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * bin * i / 2048));
  }
  const media::Image image = sound_texture({}, samples);
  // A Blackman window passes 0.42 of a tone, half of it at the positive frequency.
  const double decibels = 20 * std::log10(amplitude * 0.42 / 2);
  EXPECT_NEAR(image.row(0)[4 * bin], 255 * (decibels + 100) / 70, 1);
  EXPECT_EQ(image.row(0)[4 * (bin + 5)], 0);
  EXPECT_EQ(image.row(1)[4 * 511], static_cast<int>(128 * (1 + samples.back())));
}

}  // namespace
}  // namespace whorl::render
