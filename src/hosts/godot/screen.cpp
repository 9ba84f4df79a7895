#include "hosts/godot/screen.h"

#include <fmt/core.h>

#include <map>
#include <ranges>
#include <set>

#include "glsl/edits.h"
#include "hosts/copy_passes.h"
#include "hosts/godot/brackets.h"

namespace whorl::hosts::godot {
namespace {

using glsl::Declaration;
using glsl::token_at;

/// Level n lies to the right of level n - 1 in the atlas, and level 1 is at its left edge.
constexpr const char* atlas_reading = R"(
vec4 whorl_screen_level(vec2 uv, int level, ivec2 size, bvec2 nearest_repeat) {
  vec2 extent = vec2(max(size >> level, 1));
  vec2 at = (nearest_repeat.y ? fract(uv) : uv) * extent;
  at = clamp(nearest_repeat.x ? floor(at) + 0.5 : at, vec2(0.5), extent - 0.5);
  at.x += float(size.x - (size.x >> (level - 1)));
  return textureLod(whorl_screen_mipmaps, at / vec2(textureSize(whorl_screen_mipmaps, 0)), 0.0);
}
vec4 whorl_screen_textureLod(bvec2 mode, sampler2D screen, vec2 uv, float lod) {
  ivec2 size = textureSize(screen, 0);
  lod = min(lod, whorl_screen_last_level(size));
  vec4 color = textureLod(screen, uv, 0.0);
  if (lod > 0.0) {
    int level = int(lod);
    if (level > 0) color = whorl_screen_level(uv, level, size, mode);
    if (fract(lod) > 0.0) {
      color = mix(color, whorl_screen_level(uv, level + 1, size, mode), fract(lod));
    }
  }
  return color;
})";

constexpr const char* gradient_reading = R"(
float whorl_screen_lod(sampler2D screen, vec2 across, vec2 down) {
  vec2 size = vec2(textureSize(screen, 0));
  float lod = log2(max(length(across * size), length(down * size)));
  return abs(lod) < 0.002 ? 0.0 : lod;
}
vec4 whorl_screen_textureGrad(bvec2 mode, sampler2D screen, vec2 uv, vec2 across, vec2 down) {
  return whorl_screen_textureLod(mode, screen, uv, whorl_screen_lod(screen, across, down));
})";

constexpr const char* implicit_reading = R"(
vec4 whorl_screen_texture(bvec2 mode, sampler2D screen, vec2 uv, float bias) {
  return whorl_screen_textureLod(mode, screen, uv,
                                 whorl_screen_lod(screen, dFdx(uv), dFdy(uv)) + bias);
}
vec4 whorl_screen_texture(bvec2 mode, sampler2D screen, vec2 uv) {
  return whorl_screen_textureGrad(mode, screen, uv, dFdx(uv), dFdy(uv));
})";

/// A tap's distance is in the pixels of the level that is being drawn.
constexpr std::string_view tap_function = R"(
uniform sampler2D whorl_source;
uniform vec2 whorl_pixel;
vec4 tap(float x, float y) {
  return textureLod(whorl_source, (floor(gl_FragCoord.xy) + 0.5 + vec2(x, y)) * whorl_pixel, 0.0);
})";

/// The 13-tap filter of Jimenez's "Next generation post processing in Call of Duty": a tent of nine
/// taps one pixel apart, and four more between them, each group with half of the weight.
constexpr std::string_view tent_blur = R"(
void main() {
  vec4 inner = tap(0., 0.) + tap(-.5, -.5) + tap(.5, -.5) + tap(-.5, .5) + tap(.5, .5);
  vec4 edges = tap(-1., 0.) + tap(1., 0.) + tap(0., -1.) + tap(0., 1.);
  vec4 corners = tap(-1., -1.) + tap(1., -1.) + tap(-1., 1.) + tap(1., 1.);
  result = inner / 8.0 + edges / 16.0 + corners / 32.0;
})";

/// Gaussians whose deviation is one pixel of the new level.
constexpr std::string_view blur_across = R"(
void main() {
  result = 0.214607 * tap(0., 0.) + 0.189879 * (tap(-.5, 0.) + tap(.5, 0.)) +
           0.131514 * (tap(-1., 0.) + tap(1., 0.)) + 0.071303 * (tap(-1.5, 0.) + tap(1.5, 0.));
})";
constexpr std::string_view blur_down = R"(
void main() {
  result = 0.38774 * tap(0., 0.) + 0.24477 * (tap(0., -1.) + tap(0., 1.)) +
           0.06136 * (tap(0., -2.) + tap(0., 2.));
})";

/// How one version of Godot makes the screen's mipmaps.
struct MipChain {
  std::vector<std::string_view> blurs;  ///< They run in turn, at the size of each new level.
  int most_levels = 0;
  std::string_view last_level;  ///< In GLSL, for a screen of `size`.
};

MipChain mip_chain(bool is_godot_3) {
  // Godot 3 goes on until a side has one pixel.
  if (is_godot_3) return {{blur_across, blur_down}, 10, "log2(float(min(size.x, size.y)) + 0.5)"};
  // The Compatibility renderer stops at the last level whose longer side has 32 pixels.
  return {{tent_blur}, 7, "log2(float(max(size.x, size.y)) + 0.5) - 5.0"};
}

std::string atlas_writing(int levels) {
  std::string samplers;
  std::string choices;
  for (int level = 1; level <= levels; ++level) {
    samplers += fmt::format("uniform sampler2D whorl_level{};\n", level);
    choices += fmt::format(
        "if (at.x < width - (width >> {0})) result = texelFetch(whorl_level{0}, at - ivec2(width - "
        "(width >> {1}), 0), 0); else ",
        level, level - 1);
  }
  return fmt::format(
      "{}uniform int whorl_width;\nvoid main() {{ int width = whorl_width; ivec2 at = "
      "ivec2(gl_FragCoord.xy); {} result = vec4(0.0); }}",
      samplers, choices);
}

/// Follows screen samplers into the functions that they are passed to. Godot lets a sampler
/// parameter take only samplers with the same hints, so one call tells.
class ScreenReads {
 public:
  ScreenReads(const Unit& unit, glsl::Sources& sources) : unit_(unit), sources_(sources) {}

  using Samplers = std::map<std::string_view, const Uniform*>;

  bool redirect(const Samplers& globals, glsl::Edits& edits) {
    // A function may call only those above it, so its callers are all seen first.
    for (const Declaration& function : std::views::reverse(unit_.outline.declarations)) {
      if (function.kind != Declaration::Kind::function || !function.defined) continue;
      Samplers visible = globals;
      const auto parameters = unit_.outline.parameters_of(function);
      for (std::size_t i = 0; i < parameters.size(); ++i) {
        visible.erase(parameters[i].name);
        const auto passed = passed_.find({function.name, i});
        if (passed != passed_.end()) visible[parameters[i].name] = passed->second;
      }
      redirect_in(function, visible, edits);
    }
    return found_;
  }

 private:
  void redirect_in(const Declaration& function, const Samplers& visible, glsl::Edits& edits) {
    const glsl::Tokens& tokens = unit_.tokens;
    struct Call {
      std::size_t opener = 0;
      std::size_t argument = 0;
    };
    std::vector<Call> calls;
    const std::size_t end = function_end(tokens, function);
    for (std::size_t i = closing_bracket(tokens, function.name_at + 1) + 1; i < end; ++i) {
      if (tokens[i].is("(")) calls.push_back({i});
      if (calls.empty()) continue;
      if (tokens[i].is(",")) ++calls.back().argument;
      if (const auto sampler = visible.find(tokens[i].text); sampler != visible.end()) {
        const std::size_t callee = calls.back().opener - 1;
        passed_[{tokens[callee].text, calls.back().argument}] = sampler->second;
        if (needs_mipmaps(callee)) rename_call(callee, *sampler->second, edits);
      }
      if (tokens[i].is(")")) calls.pop_back();
    }
  }

  /// Most shaders ask for mipmaps and then read level 0, or read each pixel's own texel.
  [[nodiscard]] bool needs_mipmaps(std::size_t callee) const {
    const glsl::Tokens& tokens = unit_.tokens;
    if (!tokens[callee].is_any({"texture", "textureLod", "textureGrad"})) return false;
    const std::size_t closer = closing_bracket(tokens, callee + 1);
    const glsl::Token& last = tokens[closer - 1];
    if (!token_at(tokens, closer - 2).is(",")) return true;
    if (tokens[callee].is("texture")) return !last.is("SCREEN_UV");
    return last.kind != glsl::Token::Kind::number || glsl::number_value(last) != 0;
  }

  void rename_call(std::size_t callee, const Uniform& sampler, glsl::Edits& edits) {
    const glsl::Token& name = unit_.tokens[callee];
    edits.erase(callee, callee + 2);
    edits.insert(callee, sources_.generate(fmt::format("whorl_screen_{}(bvec2({}, {}),", name.text,
                                                       sampler.has_hint_with("nearest"),
                                                       sampler.hints.contains("repeat_enable")),
                                           name.place));
    found_ = true;
  }

  const Unit& unit_;
  glsl::Sources& sources_;
  /// By function and argument.
  std::map<std::pair<std::string_view, std::size_t>, const Uniform*> passed_;
  bool found_ = false;
};

}  // namespace

bool redirect_screen_reads(Unit& unit, const Header& header, Reader& reader) {
  ScreenReads::Samplers samplers;
  for (const Uniform& one : header.uniforms) {
    if (one.reads_screen() && one.has_hint_with("mipmap")) samplers[one.parameter.name] = &one;
  }
  glsl::Edits edits;
  if (samplers.empty() || !ScreenReads(unit, *reader.sources()).redirect(samplers, edits)) {
    return false;
  }
  edits.apply_to(unit.tokens);
  reader.update_outline(unit);
  return true;
}

void add_screen_functions(std::vector<Builtin>& built_ins, bool is_godot_3) {
  const MipChain chain = mip_chain(is_godot_3);
  const std::string last_level =
      fmt::format("float whorl_screen_last_level(ivec2 size) {{ return min(floor({}), {}.0); }}",
                  chain.last_level, chain.most_levels);
  built_ins.insert(built_ins.end(),
                   {{screen_atlas_sampler, "uniform sampler2D whorl_screen_mipmaps;"},
                    {"whorl_screen_last_level", last_level},
                    {"whorl_screen_textureLod", atlas_reading},
                    {"whorl_screen_textureGrad", gradient_reading},
                    {"whorl_screen_texture", implicit_reading}});
}

int add_screen_mipmaps(int screen, bool is_godot_3, PassGraph& graph, const LoadOptions& options) {
  const Buffer whole = graph.buffers[screen];
  const auto draw = [&](Pass pass, int x_halvings, int y_halvings) {
    Buffer buffer = whole;
    buffer.name += " mipmaps";
    buffer.width = fmt::format("({}) / {}", whole.width, 1 << x_halvings);
    buffer.height = fmt::format("({}) / {}", whole.height, 1 << y_halvings);
    pass.target = static_cast<int>(graph.buffers.size());
    graph.buffers.push_back(std::move(buffer));
    return *graph.passes.emplace_back(std::move(pass)).target;
  };
  const MipChain chain = mip_chain(is_godot_3);
  std::vector<Pass> blurs;
  for (const std::string_view main : chain.blurs) {
    blurs.push_back(own_pass("screen mipmap", fmt::format("{}{}", tap_function, main), options));
    blurs.back().values["whorl_pixel"] = own_value("1 / width, 1 / height");
  }
  Pass atlas = own_pass("screen mipmaps", atlas_writing(chain.most_levels), options);
  atlas.values["whorl_width"] = own_value("width");
  int previous = screen;
  for (int level = 1; level <= chain.most_levels; ++level) {
    for (Pass& blur : blurs) {
      blur.textures["whorl_source"] = {.source = BufferOutput{previous}, .filter = Filter::linear};
      previous = draw(blur, level, level);
    }
    atlas.textures[fmt::format("whorl_level{}", level)] = exact_texels(previous);
  }
  return draw(std::move(atlas), 0, 1);
}

}  // namespace whorl::hosts::godot
