#include "hosts/godot/stages.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>
#include <set>
#include <utility>

#include "base/text.h"
#include "glsl/edits.h"
#include "hosts/godot/brackets.h"
#include "hosts/godot/built_ins.h"

namespace whorl::hosts::godot {
namespace {

using glsl::Declaration;

/// In the order of Expand.
constexpr std::array least_sizes = {
    "whorl_part.zw",          "vec2(0.0)",
    "vec2(whorl_box.y, 0.0)", "vec2(whorl_box.y * whorl_part.z / whorl_part.w, 0.0)",
    "vec2(0.0, whorl_box.x)", "vec2(0.0, whorl_box.x * whorl_part.w / whorl_part.z)"};

/// Sets `whorl_rect`, in the node's pixels, and `whorl_region`, in texture coordinates. A sampler
/// with no picture has one texel.
std::string shape_code(const Shape& shape) {
  std::string code = R"(
    vec4 whorl_part = whorl_source.z > 0.0 ? whorl_source : vec4(0.0, 0.0, whorl_texels);
    whorl_part.zw /= whorl_cell.zw;
    whorl_part.xy += whorl_cell.xy * whorl_part.zw;
    vec2 whorl_box = whorl_extent;)";
  if (!shape.size) code += "if (whorl_texels != vec2(1.0)) whorl_box = whorl_part.zw;";
  code += "whorl_rect.xy = whorl_offset;";
  if (shape.expand != Expand::ignore_size) {
    code += fmt::format(
        "whorl_box = max(whorl_box, {}); whorl_rect.xy -= vec2({}) * (whorl_box - whorl_extent);",
        least_sizes.at(std::to_underlying(shape.expand)), fmt::join(shape.growth, ", "));
  }
  code += "vec2 whorl_fit = whorl_box / whorl_part.zw; whorl_rect.zw = whorl_box;";
  const Stretch stretch = shape.stretch;
  if (stretch == Stretch::tile) code += "whorl_part.zw = whorl_box;";
  if (stretch == Stretch::keep || stretch == Stretch::keep_centered) {
    code += "whorl_rect.zw = whorl_part.zw;";
  }
  if (stretch == Stretch::aspect || stretch == Stretch::aspect_centered) {
    code += "whorl_rect.zw = floor(whorl_part.zw * min(whorl_fit.x, whorl_fit.y) + 0.001);";
  }
  if (stretch == Stretch::keep_centered || stretch == Stretch::aspect_centered) {
    code += "whorl_rect.xy += 0.5 * (whorl_box - whorl_rect.zw);";
  }
  if (stretch == Stretch::aspect_covered) {
    code += R"(vec2 whorl_seen = whorl_box / max(whorl_fit.x, whorl_fit.y);
      whorl_part = vec4(whorl_part.xy + 0.5 * (whorl_part.zw - whorl_seen), whorl_seen);)";
  }
  if (shape.centered) code += "whorl_rect.xy -= 0.5 * whorl_box;";
  return code + "whorl_region = whorl_part / whorl_texels.xyxy;";
}

/// The texture coordinates of a point that runs from 0 to 1 across the rectangle.
std::string uv_code(const Shape& shape, std::string_view point) {
  return fmt::format("whorl_region.xy + whorl_region.zw * vec2({1}{0}.x, {2}{0}.y)", point,
                     shape.flipped[0] ? "1.0 - " : "", shape.flipped[1] ? "1.0 - " : "");
}

/// Assignments to those of these built-ins that the shader uses.
std::string assignments(const Unit& unit,
                        std::initializer_list<std::pair<const char*, const char*>> values) {
  std::string code;
  for (const auto& [name, value] : values) {
    if (!unit.mentions(name) || unit.outline.find_global(name) != nullptr) continue;
    code += fmt::format("{} = {};", name, value);
  }
  return code;
}

std::string shared_code(const Unit& unit, const Item& item) {
  return shape_code(item.shape) + assignments(unit, {{"TEXTURE_PIXEL_SIZE", "1.0 / whorl_texels"},
                                                     {"REGION_RECT", "whorl_region"},
                                                     {"MODULATE", "whorl_modulate"}});
}

std::string call_if_defined(const Unit& unit, std::string_view function) {
  return unit.outline.find_function_body(function) != nullptr ? fmt::format("{}();", function) : "";
}

constexpr std::string_view shared_varyings =
    "varying vec2 whorl_uv; varying vec4 whorl_tint; varying vec2 whorl_vertex;";

std::string vertex_main(const Unit& unit, const Header& header, const Item& item, bool is_godot_3) {
  const bool in_world = header.render_modes.contains("world_vertex_coords");
  const bool transforms = !in_world && !header.render_modes.contains("skip_vertex_transform");
  constexpr const char* to_world = "VERTEX = (whorl_world * vec4(VERTEX, 0.0, 1.0)).xy;";
  constexpr const char* filling = R"(
    whorl_world[0].x = whorl_extent.x / whorl_rect.z;
    whorl_world[1].y = whorl_extent.y / whorl_rect.w;
    whorl_world[3].xy = -whorl_rect.xy * whorl_extent / whorl_rect.zw;)";
  return fmt::format(
      R"({} void main() {{ {}
        mat4 whorl_world = whorl_model; {}
        whorl_at = vec2(whorl_corner.x, 1.0 - whorl_corner.y);
        VERTEX = whorl_rect.xy + whorl_rect.zw * whorl_at;
        UV = {};
        COLOR = whorl_rect_color {};
        {} {} {} {}
        whorl_uv = UV;
        whorl_tint = COLOR;
        whorl_vertex = (whorl_view * vec4(VERTEX, 0.0, 1.0)).xy;
        gl_Position = vec4((whorl_vertex * 2.0 / whorl_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
      }})",
      shared_varyings, shared_code(unit, item), item.transform ? "" : filling,
      uv_code(item.shape, "whorl_at"), is_godot_3 ? "" : "* whorl_modulate",
      assignments(unit, {{"VERTEX_ID", "int(whorl_at.x > 0.5 ? 3.0 - whorl_at.y : whorl_at.y)"},
                         {"MODEL_MATRIX", "whorl_world"},
                         {"WORLD_MATRIX", "whorl_world"},
                         {"CANVAS_MATRIX", "whorl_view"},
                         {"SCREEN_MATRIX", "whorl_projection"},
                         {"PROJECTION_MATRIX", "whorl_projection"}}),
      in_world ? to_world : "", call_if_defined(unit, "vertex"), transforms ? to_world : "");
}

std::string fragment_main(const Unit& unit, const Header& header, const Item& item,
                          Conventions conventions, bool has_vertex_stage) {
  const auto [is_godot_3, y_is_up] = conventions;
  std::string code = shared_code(unit, item) + "vec4 whorl_coord = gl_FragCoord;";
  if (!y_is_up) code += "whorl_coord.y = whorl_size.y - whorl_coord.y;";
  if (has_vertex_stage) {
    code += "UV = whorl_uv; COLOR = whorl_tint;";
  } else {
    code += fmt::format(
        "vec2 whorl_vertex = vec2(gl_FragCoord.x, whorl_size.y - gl_FragCoord.y);"
        "whorl_at = whorl_from_top_left(); UV = {}; COLOR = whorl_rect_color {};",
        uv_code(item.shape, "whorl_at"), is_godot_3 ? "" : "* whorl_modulate");
  }
  code += assignments(unit, {{"VERTEX", "whorl_vertex"},
                             {"SHADOW_VERTEX", "whorl_vertex"},
                             {"LIGHT_VERTEX", "vec3(whorl_vertex, 0.0)"},
                             {"FRAGCOORD", "whorl_coord"},
                             {"SCREEN_UV", "whorl_coord.xy * whorl_pixel"},
                             {"SCREEN_PIXEL_SIZE", "whorl_pixel"}});
  // Godot 3 leaves the texture to a shader that names COLOR, and modulation to one that names that.
  if (!is_godot_3 || !unit.mentions("COLOR")) code += "COLOR *= texture(TEXTURE, UV);";
  code += call_if_defined(unit, "fragment");
  if (is_godot_3 && !unit.mentions("MODULATE")) code += "COLOR *= whorl_modulate;";
  if (header.render_modes.contains("light_only")) code += "COLOR.a = 0.0;";
  return fmt::format("{} void main() {{ {} gl_FragColor = COLOR; }}",
                     has_vertex_stage ? shared_varyings : "", code);
}

/// Leaves only the functions that `vertex` needs, since the others may need a pixel.
void keep_vertex_functions(Unit& unit, Reader& reader) {
  std::set<std::string_view> needed = {"vertex"};
  glsl::Edits edits;
  // A function may call only those above it.
  for (const Declaration& one : std::views::reverse(unit.outline.declarations)) {
    if (one.kind != Declaration::Kind::function || !one.defined) continue;
    const std::size_t end = function_end(unit.tokens, one);
    if (!needed.contains(one.name)) {
      edits.erase(one.start, end);
      continue;
    }
    for (std::size_t i = one.name_at; i < end; ++i) needed.insert(unit.tokens[i].text);
  }
  edits.apply_to(unit.tokens);
  reader.update_outline(unit);
}

/// With no vertex stage, a varying is a global that `fragment` may set for `light`.
void drop_varying_qualifiers(Unit& unit, Reader& reader) {
  glsl::Edits edits;
  for (const Declaration& one : unit.outline.globals({"varying"})) {
    edits.erase(one.start, one.type_at);
  }
  edits.apply_to(unit.tokens);
  reader.update_outline(unit);
}

/// In Godot each `case` is a scope of its own, so two may declare the same name.
void enclose_cases(Unit& unit, Reader& reader) {
  const glsl::Tokens& tokens = unit.tokens;
  glsl::Edits edits;
  for (std::size_t start = 0; start + 1 < tokens.size(); ++start) {
    if (!tokens[start].is("switch") || !tokens[start + 1].is("(")) continue;
    const std::size_t body = closing_bracket(tokens, start + 1) + 1;
    if (!glsl::token_at(tokens, body).is("{")) continue;
    const std::size_t end = closing_bracket(tokens, body);
    const auto insert = [&](std::size_t at, std::string_view brace) {
      edits.insert(at, reader.sources()->generate(brace, tokens[at].place));
    };
    bool is_open = false;
    for (std::size_t i = body + 1; i < end; ++i) {
      if (tokens[i].is("{")) i = closing_bracket(tokens, i);
      if (!tokens[i].is_any({"case", "default"})) continue;
      if (is_open) insert(i, "}");
      while (i + 1 < end && !tokens[i].is(":")) ++i;
      insert(i + 1, "{");
      is_open = true;
    }
    if (is_open) insert(end, "}");
  }
  edits.apply_to(unit.tokens);
  reader.update_outline(unit);
}

/// Godot 3 gives the driver only six digits of each float, and a noise hash shows the loss.
void round_literals(Unit& unit, Reader& reader) {
  for (glsl::Token& token : unit.tokens) {
    if (token.kind != glsl::Token::Kind::number || token.live || !token.text.contains('.'))
      continue;
    const auto written = static_cast<float>(glsl::number_value(token));
    const std::string rounded = fmt::format("{:.5e}", written);
    if (!std::isfinite(written) || parse_number<float>(rounded) == written) continue;
    token.text = reader.sources()->generate(rounded, token.place).front().text;
  }
}

/// For a y axis that points down.
void flip_derivatives(Unit& unit, Reader& reader) {
  glsl::Edits edits;
  for (std::size_t i = 0; i + 1 < unit.tokens.size(); ++i) {
    const glsl::Token& token = unit.tokens[i];
    if (!token.is_any({"dFdy", "dFdyFine", "dFdyCoarse"}) || !unit.tokens[i + 1].is("(")) continue;
    edits.insert(i, reader.sources()->generate("(-", token.place));
    edits.insert(closing_bracket(unit.tokens, i + 1), reader.sources()->generate(")", token.place));
  }
  edits.apply_to(unit.tokens);
}

}  // namespace

Stages make_stages(Unit unit, const Header& header, const Item& item, Conventions conventions,
                   Reader& reader) {
  const auto [is_godot_3, y_is_up] = conventions;
  const std::vector<Builtin> built_ins = built_in_declarations(is_godot_3);
  if (is_godot_3) round_literals(unit, reader);
  if (unit.mentions("switch")) enclose_cases(unit, reader);
  std::optional<Unit> vertex;
  if (item.transform || unit.outline.find_function_body("vertex") != nullptr ||
      header.render_modes.contains("skip_vertex_transform")) {
    keep_vertex_functions(vertex.emplace(unit), reader);
    reader.append(*vertex, vertex_main(*vertex, header, item, is_godot_3));
    reader.declare(*vertex, built_ins);
  } else {
    drop_varying_qualifiers(unit, reader);
  }
  const std::string main = fragment_main(unit, header, item, conventions, vertex.has_value());
  if (!y_is_up) flip_derivatives(unit, reader);
  reader.append(unit, main);
  reader.declare(unit, built_ins);
  return {std::move(unit), std::move(vertex)};
}

}  // namespace whorl::hosts::godot
