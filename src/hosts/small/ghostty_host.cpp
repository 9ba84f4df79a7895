// The Ghostty terminal, which filters its picture with Shadertoy's `mainImage`. Here y points up,
// as it does on Linux, and colours are not converted to linear light, as they are not on macOS.

#include <fmt/core.h>

#include "hosts/shadertoy/pass.h"
#include "hosts/shadertoy/stand_in_terminal.h"

namespace whorl::hosts {
namespace {

/// The cell under a point that counts from the top left: its left, top, width and height, with y
/// up. Without such a point the cursor is nowhere.
std::string cursor_value(std::string_view known, std::string_view x, std::string_view y) {
  return fmt::format(
      "({0}) * floor(({1}) / width * {3}) * width / {3}, "
      "({0}) * (height - floor(({2}) / height * {4}) * height / {4}), "
      "({0}) * width / {3}, ({0}) * height / {4}",
      known, x, y, terminal_columns, terminal_rows);
}

/// The cursor follows the pointer. Until there is one, the stand-in jumps once a second.
std::vector<HostUniform> cursor_uniforms(bool stand_ins) {
  const auto cursor = [&](const char* x, const char* y, const char* jump) {
    if (!stand_ins) return cursor_value("mouse_seen", x, y);
    // Steps of irrational length spread the places evenly.
    return cursor_value(
        "1", fmt::format("mouse_seen ? {} : width * (0.1 + 0.8 * fract({} * 0.755))", x, jump),
        fmt::format("mouse_seen ? {} : height * (0.1 + 0.8 * fract({} * 0.57))", y, jump));
  };
  // A jump comes just before each whole second, so that a still at such a time shows its trail.
  return {
      {"iCurrentCursor", cursor("mouse_x", "mouse_y", "floor(time + 1.05)"), "vec4"},
      {"iPreviousCursor", cursor("last_mouse_x", "last_mouse_y", "floor(time + 0.05)"), "vec4"},
      {"iTimeCursorChange",
       stand_ins ? "mouse_seen ? mouse_move_time : floor(time + 0.05) - 0.05" : "mouse_move_time",
       "float"}};
}

/// xterm's 256 colours: 16 with names, a cube of 6 levels, and 24 greys.
std::string palette_value() {
  std::string text;
  for (int index = 0; index < 256; ++index) {
    for (int channel = 0; channel < 3; ++channel) {
      const int step = (index - 16) / (channel == 0 ? 36 : channel == 1 ? 6 : 1) % 6;
      const bool lit = (index >> channel & 1) != 0;
      const int level = index < 8     ? (lit ? 205 : 0)
                        : index < 16  ? (lit          ? 255
                                         : index == 8 ? 127
                                                      : 0)
                        : index < 232 ? (step > 0 ? 55 + 40 * step : 0)
                                      : 8 + 10 * (index - 232);
      text += fmt::format("{}{:.5f}", text.empty() ? "" : ",", level / 255.0);
    }
  }
  return text;
}

HostTable ghostty_table(Candidate& candidate) {
  constexpr auto background = "40 / 255, 44 / 255, 52 / 255";
  HostTable table = {
      .setup = {.version = 430,
                .defines = {"CURSORSTYLE_BLOCK=0", "CURSORSTYLE_BLOCK_HOLLOW=1",
                            "CURSORSTYLE_BAR=2", "CURSORSTYLE_UNDERLINE=3", "CURSORSTYLE_LOCK=4"},
                .desktop = true},
      .quad = {.fragment_builtins = shadertoy_channels({}), .premultiplied = true},
      .uniforms = {{"iFrame", "frame + 1", "int"},
                   {"iFrameRate", "60", "float"},
                   {"iMouse", "0", "vec4"},
                   {"iDate", "0", "vec4"},
                   {"iCurrentCursorColor", "1, 1, 1, 1", "vec4"},
                   {"iPreviousCursorColor", "1, 1, 1, 1", "vec4"},
                   {"iCurrentCursorStyle", "0", "int"},
                   {"iPreviousCursorStyle", "0", "int"},
                   {"iCursorVisible", "1", "int"},
                   {"iFocus", "1", "int"},
                   {"iTimeFocus", "0", "float"},
                   {"iBackgroundColor", background, "vec3"},
                   {"iForegroundColor", "1, 1, 1", "vec3"},
                   {"iCursorColor", "1, 1, 1", "vec3"},
                   {"iCursorText", background, "vec3"},
                   {"iSelectionForegroundColor", background, "vec3"},
                   {"iSelectionBackgroundColor", "1, 1, 1", "vec3"}},
      .textures = {.premultiplied = true}};
  if (candidate.mentions({"iPalette"})) {
    table.uniforms.push_back({"iPalette", palette_value(), "vec3[256]"});
  }
  for (const auto& more : {cursor_uniforms(candidate.options().stand_ins), shadertoy_uniforms()}) {
    table.uniforms.append_range(more);
  }
  return table;
}

Match recognise_ghostty(Candidate& candidate) {
  const Words names = {"iCurrentCursor",
                       "iPreviousCursor",
                       "iCurrentCursorColor",
                       "iPreviousCursorColor",
                       "iCurrentCursorStyle",
                       "iPreviousCursorStyle",
                       "iTimeCursorChange",
                       "iCursorVisible",
                       "iTimeFocus",
                       "iFocus",
                       "iPalette",
                       "iBackgroundColor",
                       "iForegroundColor",
                       "iCursorColor",
                       "iCursorText",
                       "iSelectionForegroundColor",
                       "iSelectionBackgroundColor"};
  if (!candidate.mentions(names) || !starts_at_main_image(candidate)) return Match::none;
  // A Shadertoy may have a function or variable of its own with such a name.
  const Setup setup = shadertoy_setup();
  if (!candidate.defines("mainImage", setup)) return Match::none;
  const Unit& unit = candidate.unit(setup);
  const bool uses_one = std::ranges::any_of(
      names, [&](std::string_view name) { return uses_without_declaring(unit, name); });
  return uses_one ? Match::variant : Match::none;
}

void load_ghostty(Candidate& candidate, PassGraph& graph) {
  const HostTable table = ghostty_table(candidate);
  Reader& reader = candidate.reader();
  Stages stages = {candidate.unit(table.setup)};
  call_main_image(stages.fragment, table.setup, reader);
  Pass& pass = graph.passes.emplace_back(make_table_pass(table, stages, reader, graph));
  if (candidate.options().stand_ins) pass.textures["iChannel0"] = {.source = stand_in_terminal()};
  graph.picture_sampler = "iChannel0";
  finish_table(table, stages.fragment, reader, graph);
}

}  // namespace

Host ghostty_host() {
  return {
      .name = "ghostty",
      .recognise = recognise_ghostty,
      .load = load_ghostty,
      .vocabulary = [](Candidate& candidate) { return vocabulary_of(ghostty_table(candidate)); }};
}

}  // namespace whorl::hosts
