#include "hosts/usual_uniforms.h"

#include <fmt/core.h>

#include <set>

#include "hosts/names.h"
#include "hosts/pass.h"

namespace whorl::hosts {
namespace {

using glsl::Declaration;

/// Nothing says whether `mouse` or `uMouse` is in pixels or from 0 to 1, so this looks at how the
/// shader uses it: pixels are divided by the resolution, or compared with gl_FragCoord.
bool pointer_is_in_pixels(const Unit& unit, std::string_view name) {
  if (name == "u_mouse") return true;
  const glsl::Tokens& tokens = unit.tokens;
  const auto skip_swizzle = [&](std::size_t i) {
    return glsl::token_at(tokens, i + 1).is(".") ? i + 3 : i + 1;
  };
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::size_t next = skip_swizzle(i);
    const glsl::Token& operation = glsl::token_at(tokens, next);
    const glsl::Token& operand = glsl::token_at(tokens, next + 1);
    const bool scaled = glsl::token_at(tokens, skip_swizzle(next + 1)).is_any({"*", "/"});
    if (tokens[i].is("gl_FragCoord") && operation.is_any({"-", ","}) && operand.is(name) &&
        !scaled) {
      return true;
    }
    if (!tokens[i].is(name)) continue;
    if (operation.is("/") && names_resolution(operand.text)) return true;
    if (operation.is_any({"-", ","}) && operand.is("gl_FragCoord") && !scaled) return true;
    // GLSL Sandbox's `mouse` is never in pixels. Another name is if a bracket around it is divided
    // by the resolution, as in `(2.0 * uMouse - uResolution) / uResolution.y`.
    if (name == "mouse") continue;
    constexpr std::size_t longest_bracket = 16;  // In tokens.
    for (std::size_t j = i + 1;
         j < std::min(i + longest_bracket, tokens.size()) && !tokens[j].is(";"); ++j) {
      if (tokens[j].is("*") && names_resolution(glsl::token_at(tokens, j + 1).text) && j == next)
        break;
      if (tokens[j - 1].is(")") && tokens[j].is("/") &&
          names_resolution(glsl::token_at(tokens, j + 1).text)) {
        return true;
      }
    }
  }
  return false;
}

std::string pointer_value(const Unit& unit, std::string_view name, bool top_down) {
  const char* y = top_down ? "mouse_y" : "(canvas_height - mouse_y)";
  if (pointer_is_in_pixels(unit, name)) {
    return fmt::format("mouse_x, mouse_seen * {}, mouse_down", y);
  }
  return fmt::format(
      "(mouse_seen ? mouse_x / canvas_width : 0.5), (mouse_seen ? {} / canvas_height : 0.5), "
      "mouse_down",
      y);
}

/// Empty if the name is none of the usual ones.
std::string usual_value(const Declaration& uniform, const Unit& unit, bool top_down) {
  const std::string name = plain_name(uniform.name);
  if (is_one_of(uniform.type, {"float", "int", "uint"})) {
    if (names_time(uniform.name)) return "time";
    if (is_one_of(name, {"frame", "framecount", "frameindex", "framenumber"})) return "frame";
    if (is_one_of(name, {"timedelta", "deltatime"}) || uniform.name == "u_delta") return "1 / fps";
    if (is_one_of(name, {"aspect", "aspectratio"})) return "width / height";
    if (name == "screenwidth") return "width";
    if (name == "screenheight") return "height";
    return is_one_of(name, {"pixelratio", "devicepixelratio"}) ? "1" : "";
  }
  if (uniform.type.starts_with("mat")) {
    if (!contains_any(name, {"matrix", "proj", "mvp", "view", "model", "transform"})) return "";
    if (uniform.type == "mat3") return "1,0,0, 0,1,0, 0,0,1";
    return uniform.type == "mat4" ? "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1" : "";
  }
  if (!contains_any(uniform.type, {"vec"})) return "";
  if (name == "viewport" && uniform.type.ends_with('4')) return "0, 0, width, height";
  if (names_resolution(uniform.name)) return "width, height, 1, 1";
  if (is_one_of(name, {"mouse", "mousepos", "mouseposition", "pointer", "cursor"})) {
    return pointer_value(unit, uniform.name, top_down);
  }
  if (is_one_of(name, {"texelsize", "texel"})) return "1 / width, 1 / height";
  // A surface is measured in pixels where positions are, and otherwise it is one unit high.
  if (name == "surfacesize") return top_down ? "width, height" : "width / height, 1";
  return name == "date" ? "year, month - 1, day, day_seconds" : "";
}

}  // namespace

bool names_resolution(std::string_view name) {
  return is_one_of(plain_name(name),
                   {"resolution", "res", "screenresolution", "screensize", "canvassize",
                    "viewportsize", "windowsize", "rendersize", "outputsize", "viewport"});
}

bool names_time(std::string_view name) {
  return is_one_of(plain_name(name), {"time", "globaltime", "elapsedtime", "elapsed", "currenttime",
                                      "seconds", "timer"});
}

void offer_usual_uniforms(const Unit& unit, bool top_down, Pass& pass) {
  const std::vector<Declaration> uniforms = unit.outline.globals({"uniform"});
  std::set<std::string_view> samplers;
  for (const Declaration& uniform : uniforms) {
    if (contains_any(uniform.type, {"sampler"})) samplers.insert(uniform.name);
  }
  const auto offer_usual = [&](const std::string& name, const Declaration& uniform) {
    if (uniform.is_array || pass.values.contains(name)) return;
    constexpr std::string_view suffix = "Resolution";
    const std::string stem = name.substr(0, name.size() - suffix.size());
    if (name.ends_with(suffix) && samplers.contains(stem)) {
      pass.values.emplace(name, TextureSizes{{stem}});
    } else if (std::string value = usual_value(uniform, unit, top_down); !value.empty()) {
      offer(pass, name, std::move(value));
    }
  };
  for (const Declaration& uniform : uniforms) {
    offer_usual(std::string(uniform.name), uniform);
    if (!glsl::is_block(unit.tokens, uniform)) continue;
    for (const Declaration& member : unit.outline.members_of(uniform.type)) {
      offer_usual(fmt::format("{}.{}", uniform.type, member.name), member);
    }
  }
  const std::vector<std::string> channels = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};
  pass.values.emplace("iChannelResolution", TextureSizes{channels});
  pass.values.emplace("iChannelTime", TextureTimes{channels});
}

void offer_usual_uniforms(const Stages& stages, bool top_down, Pass& pass) {
  offer_usual_uniforms(stages.fragment, top_down, pass);
  if (stages.vertex) offer_usual_uniforms(*stages.vertex, top_down, pass);
}

}  // namespace whorl::hosts
