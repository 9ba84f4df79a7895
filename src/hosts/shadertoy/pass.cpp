#include "hosts/shadertoy/pass.h"

#include <fmt/core.h>

#include <iterator>
#include <utility>

#include "base/error.h"
#include "glsl/edits.h"
#include "hosts/names.h"
#include "hosts/pass.h"
#include "hosts/usual_uniforms.h"

namespace whorl::hosts {
namespace {

constexpr std::string_view cubemap_main = R"(
uniform int whorl_face;
void main() {
  vec2 whorl_p = gl_FragCoord.xy * (2.0 * whorl_pixel) - 1.0;
  vec3 whorl_ray = whorl_face == 0 ? vec3(1.0, -whorl_p.yx)
                 : whorl_face == 1 ? vec3(-1.0, -whorl_p.y, whorl_p.x)
                 : whorl_face == 2 ? vec3(whorl_p.x, 1.0, whorl_p.y)
                 : whorl_face == 3 ? vec3(whorl_p.x, -1.0, -whorl_p.y)
                 : whorl_face == 4 ? vec3(whorl_p.x, -whorl_p.y, 1.0) : vec3(-whorl_p, -1.0);
  vec4 whorl_color = vec4(0.0);
  mainCubemap(whorl_color, gl_FragCoord.xy, vec3(0.0), normalize(whorl_ray));
  whorl_output = whorl_color;
})";

std::string_view entry_point(ShadertoyTab tab) {
  if (tab == ShadertoyTab::sound) return "mainSound";
  return tab == ShadertoyTab::cubemap ? "mainCubemap" : "mainImage";
}

/// The older `mainSound` takes only the time.
std::string sound_main(const Unit& unit) {
  const glsl::Declaration* entry = unit.outline.find_function_body("mainSound");
  // Commas are counted, since the sample may have no name.
  const bool takes_sample =
      entry == nullptr ||
      unit.tokens.at(glsl::end_of_group(unit.tokens, entry->name_at + 2, ",")).is(",");
  return fmt::format(R"(
uniform int whorl_first_sample;
void main() {{
  int whorl_sample = int(gl_FragCoord.x) + 512 * int(gl_FragCoord.y);
  float whorl_time = float(whorl_first_sample) / 44100.0 + float(whorl_sample) / 44100.0;
  whorl_output = vec4(mainSound({}whorl_time), 0.0, 1.0);
}})",
                     takes_sample ? "whorl_first_sample + whorl_sample, " : "");
}

std::string main_function(ShadertoyTab tab, const Unit& unit) {
  if (tab == ShadertoyTab::sound) return sound_main(unit);
  if (tab == ShadertoyTab::cubemap) return std::string(cubemap_main);
  const bool asserts = unit.mentions("st_assert") && !unit.outline.find_global("st_assert");
  return fmt::format(
      "void main() {{ vec4 whorl_color = vec4(0.0); mainImage(whorl_color, gl_FragCoord.xy); {} "
      "whorl_output = {}; }}",
      asserts ? "if (whorl_alarm.a > 0.0) whorl_color = whorl_alarm;" : "",
      tab == ShadertoyTab::image ? "vec4(whorl_color.rgb, 1.0)" : "whorl_color");
}

/// A port may carry a `main` for another host beside `mainImage`.
void set_main_aside(Unit& unit) {
  for (glsl::Token& token : unit.tokens) {
    if (token.is("main")) token.text = "whorl_other_main";
  }
}

/// Appends `main`, which calls `entry`. The site has put its `main` both before and after the
/// user's code. Before, it is out of reach of macros, which suits most shaders. But one that was
/// written for the other order may have only a macro for its entry point.
void add_main(const std::string& main, std::string_view entry, Setup setup, Unit& unit,
              Reader& reader) {
  set_main_aside(unit);
  if (const glsl::Declaration* function = unit.outline.find_function_body(entry)) {
    const glsl::Place place = unit.tokens[function->name_at].place;
    reader.append(unit, main);
    // If its parameters are wrong, the error belongs at the user's function.
    std::ranges::find_last(unit.tokens, entry, &glsl::Token::text).front().place = place;
    return;
  }
  setup.epilogue = main;
  unit = reader.preprocess(setup);
  const auto is_unexpanded = [&](const glsl::Token& token) {
    return token.is(entry) && token.place.file == 0;
  };
  if (std::ranges::any_of(unit.tokens, is_unexpanded) &&
      unit.outline.find_function_body(entry) == nullptr) {
    reader.sources()->fail({}, fmt::format("this shader has no function '{}'", entry));
  }
}

/// `iCh0` to `iCh3` are structs that repeat what other uniforms say about each channel.
void spell_out_channel_structs(Reader& reader, Unit& unit) {
  constexpr auto members = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"sampler", "iChannel{0}"},
       {"size", "iChannelResolution[{0}]"},
       {"time", "iChannelTime[{0}]"},
       {"loaded", "int(iChannelResolution[{0}].x > 0.0)"}});
  const auto is_channel = [](std::string_view name) {
    return is_one_of(name, {"iCh0", "iCh1", "iCh2", "iCh3"});
  };
  if (std::ranges::any_of(unit.outline.declarations, is_channel, &glsl::Declaration::name)) return;
  glsl::Edits edits;
  for (std::size_t i = 0; i + 2 < unit.tokens.size(); ++i) {
    const glsl::Token& token = unit.tokens[i];
    if (!is_channel(token.text) || !unit.tokens[i + 1].is(".")) continue;
    for (const auto& [member, spelling] : members) {
      if (!unit.tokens[i + 2].is(member)) continue;
      const std::string text = fmt::format(fmt::runtime(spelling), token.text.back());
      edits.insert(i, reader.sources()->generate(text, token.place));
      edits.erase(i, i + 3);
    }
  }
  edits.apply_to(unit.tokens);
}

std::vector<Builtin> shadertoy_builtins(const ChannelKinds& channels) {
  std::vector<Builtin> builtins = {
      {"whorl_pixel", "uniform vec2 whorl_pixel;"},
      {"whorl_size", "uniform vec2 whorl_size;"},
      // A failed assertion paints the pixel red, green, blue or yellow.
      {"st_assert", R"(vec4 whorl_alarm;
         void st_assert(bool holds, int id) {
           if (!holds) whorl_alarm = vec4(id == 0 || id == 3, id == 1 || id == 3, id == 2, true); }
         void st_assert(bool holds) { st_assert(holds, 0); })"},
      {"iTimeOffset", "uniform float iTimeOffset;"},
      {"iSampleOffset", "uniform int iSampleOffset;"}};
  for (const HostUniform& one : shadertoy_uniforms()) {
    builtins.push_back(
        {std::string(one.name), fmt::format("uniform {} {};", one.type, one.name), true});
  }
  std::ranges::move(shadertoy_channels(channels), std::back_inserter(builtins));
  return builtins;
}

}  // namespace

Setup shadertoy_setup() {
  return {.version = 300, .defines = {"HW_PERFORMANCE=1"}, .only_es = true};
}

std::vector<HostUniform> shadertoy_uniforms() {
  return {
      {"iResolution", "width, height, 1", "vec3"},
      {"iTime", "time", "float"},
      {"iGlobalTime", "time", "float"},
      {"iTimeDelta", "1 / fps", "float"},
      {"iFrameRate", "fps", "float"},
      {"iFrame", "frame", "int"},
      // In whole pixels. z is negative once the button is up, and w after the press's frame.
      {"iMouse",
       "floor(drag_x), (mouse_clicks > 0 ? floor(canvas_height - drag_y) : 0), "
       "(mouse_down ? floor(click_x) : 0 - floor(click_x)), "
       "(mouse_clicks > 0 ? (mouse_clicked ? 1 : -1) * floor(canvas_height - click_y) : 0)",
       "vec4"},
      {"iDate", "year, month - 1, day, day_seconds", "vec4"},
      {"iSampleRate", "44100", "float"},
  };
}

std::vector<Builtin> shadertoy_channels(const ChannelKinds& channels) {
  std::vector<Builtin> builtins = {{"iChannelResolution", "uniform vec3 iChannelResolution[4];"},
                                   {"iChannelTime", "uniform float iChannelTime[4];"}};
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const char* type = channels[i] == TextureKind::cube     ? "samplerCube"
                       : channels[i] == TextureKind::volume ? "sampler3D"
                                                            : "sampler2D";
    builtins.push_back(
        {fmt::format("iChannel{}", i), fmt::format("uniform {} iChannel{};", type, i), true});
  }
  return builtins;
}

Vocabulary shadertoy_vocabulary() {
  return {.setup = shadertoy_setup(),
          .builtins = shadertoy_builtins({}),
          .lacks = {"gl_FragColor", "gl_FragData", "texture2D", "textureCube"}};
}

bool starts_at_main_image(Candidate& candidate, const Setup& setup) {
  // Portable shaders put `main` under a condition that is false on Shadertoy.
  return candidate.mentions({"mainImage", "mainSound"}) &&
         !(candidate.mentions({"main"}) && candidate.defines("main", setup));
}

void call_main_image(Unit& unit, const Setup& setup, Reader& reader) {
  add_main("void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }", "mainImage", setup, unit,
           reader);
}

Pass make_shadertoy_pass(Reader& reader, Unit unit, ShadertoyTab tab, const ChannelKinds& channels,
                         PassGraph& graph) {
  add_main(main_function(tab, unit), entry_point(tab), shadertoy_setup(), unit, reader);
  spell_out_channel_structs(reader, unit);
  reader.declare(unit, shadertoy_builtins(channels));
  Pass pass = make_pass(unit, reader, graph);
  pass.texture_defaults = {.sampling = {Filter::mipmap, Wrap::repeat}, .clip_sampling = Sampling()};
  pass.discard_keeps_texel = tab == ShadertoyTab::buffer || tab == ShadertoyTab::cubemap;
  for (const HostUniform& one : shadertoy_uniforms()) offer(pass, one.name, one.value);
  offer_usual_uniforms(unit, false, pass);
  if (tab == ShadertoyTab::cubemap) offer(pass, "whorl_face", "face");
  if (tab == ShadertoyTab::sound) {
    offer(pass, "whorl_first_sample", "first_sample");
    offer(pass, "iSampleOffset", "first_sample");
    offer(pass, "iTimeOffset", "first_sample / 44100");
  }
  if (tab == ShadertoyTab::image) mark_opaque(unit, graph);
  return pass;
}

}  // namespace whorl::hosts
