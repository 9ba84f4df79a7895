#include "hosts/godot/built_ins.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "hosts/godot/screen.h"
#include "hosts/names.h"
#include "hosts/pass.h"

namespace whorl::hosts::godot {
namespace {

/// The pixel's place in the viewport, from 0 to 1, as a slope and an intercept that are rounded as
/// a rasteriser rounds them. A quotient differs in its last bits, which noise hashes magnify.
constexpr const char* plane_equation = R"(
vec2 whorl_from_top_left() {
  vec2 pixel = vec2(gl_FragCoord.x, whorl_size.y - gl_FragCoord.y) - 0.5;
  vec2 to_far_edge = (whorl_size - 0.5) * whorl_pixel;
  return pixel * whorl_pixel + (1.0 - to_far_edge);
})";

/// Reading at a texel's centre gives that texel alone, and follows the sampler's wrapping.
constexpr const char* gathering = R"(
vec4 textureGather(sampler2D picture, vec2 uv, int channel) {
  vec2 size = vec2(textureSize(picture, 0));
  vec4 at = (floor(uv * size - 0.5).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;
  return vec4(textureLod(picture, at.xw, 0.0)[channel], textureLod(picture, at.zw, 0.0)[channel],
              textureLod(picture, at.zy, 0.0)[channel], textureLod(picture, at.xy, 0.0)[channel]);
}
vec4 textureGather(sampler2D picture, vec2 uv) { return textureGather(picture, uv, 0); })";

std::string matrix_text(const std::string& x, const std::string& y, const std::string& origin) {
  return fmt::format("{}, 0, 0, {}, 0, 0, 0, 0, 1, 0, {}, 0, 1", x, y, origin);
}

}  // namespace

std::vector<Builtin> built_in_declarations(bool is_godot_3) {
  std::vector<Builtin> all;
  const auto add = [&](const char* type, std::initializer_list<const char*> names,
                       const char* value = "") {
    for (const char* name : names) {
      all.push_back({name, fmt::format("{} {}{}{};", type, name, *value != 0 ? " = " : "", value)});
    }
  };
  add("uniform float", {"TIME"});
  add("uniform vec2", {"whorl_texels", "whorl_extent", "whorl_offset"});
  add("uniform vec4", {"whorl_source", "whorl_cell", "whorl_rect_color", "whorl_modulate"});
  add("uniform mat4", {"whorl_model", "whorl_view", "whorl_projection"});
  add("uniform sampler2D",
      {"TEXTURE", "SCREEN_TEXTURE", "NORMAL_TEXTURE", "SPECULAR_SHININESS_TEXTURE"});
  add("const float", {"PI"}, "3.14159265358979");
  add("const float", {"TAU"}, "6.28318530717959");
  add("const float", {"E"}, "2.71828182845905");
  add("bool", {"AT_LIGHT_PASS", "LIGHT_IS_DIRECTIONAL"});
  add("int", {"VERTEX_ID", "INSTANCE_ID"});
  add("float", {"POINT_SIZE", "NORMAL_MAP_DEPTH", "NORMALMAP_DEPTH"}, "1.0");
  add("float", {"LIGHT_ENERGY", "LIGHT_HEIGHT"});
  add("vec2", {"UV", "VERTEX", "SCREEN_UV", "SCREEN_PIXEL_SIZE", "TEXTURE_PIXEL_SIZE",
               "POINT_COORD", "SHADOW_VERTEX", "LIGHT_VEC", "SHADOW_VEC", "LIGHT_UV", "whorl_at"});
  add("vec3", {"NORMAL", "NORMAL_MAP", "NORMALMAP"}, "vec3(0.0, 0.0, 1.0)");
  add("vec3", {"LIGHT_VERTEX", "LIGHT_POSITION", "LIGHT_DIRECTION"});
  add("vec4", {"SPECULAR_SHININESS"}, "vec4(1.0)");
  add("vec4",
      {"COLOR", "FRAGCOORD", "MODULATE", "REGION_RECT", "INSTANCE_CUSTOM", "CUSTOM0", "CUSTOM1",
       "LIGHT", "LIGHT_COLOR", "SHADOW_MODULATE", "SHADOW_COLOR", "whorl_rect", "whorl_region"});
  add("mat4",
      {"MODEL_MATRIX", "CANVAS_MATRIX", "SCREEN_MATRIX", "WORLD_MATRIX", "PROJECTION_MATRIX",
       "EXTRA_MATRIX"},
      "mat4(1.0)");
  // With no occluders, every point is as far from one as Godot's distance field can tell.
  all.insert(all.end(),
             {{"texture_sdf", "float texture_sdf(vec2 at) { return 16384.0; }"},
              {"texture_sdf_normal", "vec2 texture_sdf_normal(vec2 at) { return vec2(0.0); }"},
              {"sdf_to_screen_uv", "vec2 sdf_to_screen_uv(vec2 at) { return at * whorl_pixel; }"},
              {"screen_uv_to_sdf", "vec2 screen_uv_to_sdf(vec2 uv) { return uv * whorl_size; }"}});
  all.push_back({"textureGather", gathering});
  all.push_back({"whorl_from_top_left", plane_equation});
  add_screen_functions(all, is_godot_3);
  // With these always declared, the message about a misspelt one can suggest it.
  for (Builtin& one : all) {
    one.always = is_one_of(one.name, {"TIME", "TEXTURE", "TEXTURE_PIXEL_SIZE", "SCREEN_UV",
                                      "SCREEN_PIXEL_SIZE", "FRAGCOORD", "VERTEX"});
  }
  return all;
}

void offer_built_ins(Pass& pass, const Item& item, const Viewport& viewport, const Project& project,
                     Conventions conventions) {
  const auto list = [](const auto& numbers) { return fmt::format("{}", fmt::join(numbers, ", ")); };
  const auto pair = [](const Extent& extent) {
    return extent[0].expression() + ", " + extent[1].expression();
  };
  const double rollover =
      project.setting("rendering", "limits/time/time_rollover_secs").number_or(3600);
  offer(pass, "TIME", fmt::format("time < 0 ? time : mod(time, {})", std::max(rollover, 1.0)));

  const Shape& shape = item.shape;
  pass.values["whorl_texels"] = TextureSizes{{"TEXTURE"}};
  offer(pass, "whorl_extent", item.transform && shape.size ? pair(*shape.size) : "width, height");
  offer(pass, "whorl_offset", list(shape.offset));
  offer(pass, "whorl_source", list(shape.region.value_or(std::array<double, 4>())));
  offer(pass, "whorl_cell",
        list(std::array{shape.cell % shape.grid[0], shape.cell / shape.grid[0], shape.grid[0],
                        shape.grid[1]}));
  offer(pass, "whorl_rect_color", list(item.color));
  offer(pass, "whorl_modulate", list(item.modulate));

  const auto [basis, origin] = item.transform.value_or(Transform());
  offer(pass, "whorl_model",
        matrix_text(list(std::span(basis).first(2)), list(std::span(basis).last(2)), pair(origin)));
  const auto& base = viewport.base_size;
  offer(pass, "whorl_view",
        matrix_text(base ? fmt::format("width / {}, 0", (*base)[0]) : "1, 0",
                    base ? fmt::format("0, height / {}", (*base)[1]) : "0, 1", "0, 0"));
  offer(pass, "whorl_projection",
        conventions.y_is_up ? matrix_text("2 / width, 0", "0, -2 / height", "-1, 1")
                            : matrix_text("2 / width, 0", "0, 2 / height", "-1, -1"));
}

}  // namespace whorl::hosts::godot
