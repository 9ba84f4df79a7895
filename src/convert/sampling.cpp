#include "convert/sampling.h"

#include <fmt/core.h>

#include <utility>

#include "convert/mipmaps.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// The weights go in steps of 1/256, as a GPU's do, so a texel's centre gives that texel alone.
constexpr std::string_view bilinear = R"(
  vec2 size = SIZE;
  vec2 place = floor((uv * size - 0.5) * 256.0 + 0.5) / 256.0;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < TAPS; i++) {
    vec2 at = floor(place) + vec2(i - i / 2 * 2, i / 2);
    vec2 weight = 1.0 - abs(place - at);
    if (weight.x * weight.y > 0.0) sum += weight.x * weight.y * TEXEL(WRAP(at, size) + vec2(0.0, FIRST_ROW));
  }
  return sum;)";

constexpr std::string_view join_parts = R"(
  ivec2 across = ivec2(int(SIZE.x), 0);
  uvec4 low = uvec4(texelFetch(IMAGE, ivec2(at), 0));
  uvec4 middle = uvec4(texelFetch(IMAGE, ivec2(at) + across, 0));
  uvec4 high = uvec4(texelFetch(IMAGE, ivec2(at) + 2 * across, 0));
  return uintBitsToFloat(low | middle << 11u | high << 22u);)";

Bindings sampler_bindings(const SamplerPlan& plan) {
  Bindings names = {.values = {{"SIZE", plan.size}, {"LAYERS", make_number(plan.layers)}}};
  if (plan.uniform != nullptr) names.values["IMAGE"] = make_use(plan.uniform);
  if (plan.area != nullptr) names.values["AREA"] = make_use(plan.area);
  return names;
}

class CallTranslator {
 public:
  CallTranslator(Module& module, Expr& call, const SamplerPlan& plan, const Dialect& dialect)
      : module_(module),
        call_(call),
        plan_(plan),
        dialect_(dialect),
        kind_(call.operands[0].type.kind),
        names_(sampler_bindings(plan)) {}

  bool run() {
    const bool has_levels =
        plan_.wanted.filter == Filter::mipmap && plan_.actual.filter == Filter::mipmap;
    if (dialect_.is_site && plan_.uniform != nullptr && plan_.wanted.wrap != Wrap::mirror) {
      call_.operands[0] = make_use(plan_.uniform);
      return false;
    }
    if (call_.text == "textureSize") return translate_size();
    remove_offset_and_projection();
    const bool reads_first_level = is_listed(call_.text, "textureLod texelFetch") &&
                                   fold_scalar(call_.operands[2]).value_or(1) <= 0;
    const bool fetches_slice = call_.text == "texelFetch" && kind_ != TextureKind::flat;
    if (plan_.mipmaps && !reads_first_level && !fetches_slice) {
      call_ = read_from_mipmaps(module_, std::move(call_), plan_, plan_.mipmaps());
      return false;
    }
    if (has_levels) {
      if (call_.text != "texelFetch" || fold_scalar(call_.operands[2]) != 0)
        return read_with_levels();
    } else if (plan_.wanted.filter == Filter::mipmap && call_.operands.size() == 3 &&
               fold_scalar(call_.operands[2]).value_or(1) > 0) {
      refuse(call_.origin, fmt::format("this reads a mipmap of '{}', and {} has none for it",
                                       plan_.name, dialect_.name));
    }
    if (call_.text == "texelFetch" && !reads_first_level) {
      Expr texel = fetch(std::move(call_.operands[1]));
      call_ = call_helper(module_, "first_level_only", vector_type(4), "texel level",
                          "return level == 0 ? texel : vec4(0.0);",
                          list_of(std::move(texel), std::move(call_.operands[2])));
      return false;
    }
    const bool chooses_level = call_.operands.size() != 3;
    call_ = call_.text == "texelFetch" ? fetch(std::move(call_.operands[1]))
                                       : read(std::move(call_.operands[1]));
    return plan_.wanted.filter == Filter::mipmap && chooses_level;
  }

 private:
  Expr expression(std::string_view text, Expr argument) {
    names_.values["ARGUMENT"] = std::move(argument);
    return parse_expression(module_, text, names_);
  }

  /// A function of this sampler's. `{}` in `heading` stands for the sampler's name.
  Function* define(std::string_view heading, std::string_view body) {
    return parse_function(module_,
                          fmt::format("{} {{ {} }}", replaced(heading, "{}", plan_.name), body),
                          names_, plan_.key);
  }

  bool translate_size() {
    names_.values["LEVEL"] = call_.operands[1];
    const char* size =
        fold_scalar(call_.operands[1]) == 0 ? "ivec2(SIZE)" : "max(ivec2(SIZE) >> LEVEL, 1)";
    call_ = parse_expression(
        module_, call_.type.rows == 2 ? size : fmt::format("ivec3({}, LAYERS)", size), names_);
    return false;
  }

  void remove_offset_and_projection() {
    std::string& name = call_.text;
    Expr& place = call_.operands[1];
    if (name.starts_with("textureProj")) {
      const int rows = kind_ == TextureKind::flat ? 2 : 3;
      const std::string body = fmt::format("return place.{} / place[{}];",
                                           std::string_view("xyz", rows), place.type.rows - 1);
      place = call_helper(module_, "project", vector_type(rows), "place", body,
                          list_of(std::move(place)));
      name = replaced(name, "Proj", "");
    }
    if (!name.ends_with("Offset")) return;
    name = replaced(name, "Offset", "");
    const auto offset = name == "texture" ? call_.operands.begin() + 2 : call_.operands.end() - 1;
    Expr shift = std::move(*offset);
    call_.operands.erase(offset);
    if (name != "texelFetch") {
      shift = expression(kind_ == TextureKind::flat ? "vec2(ARGUMENT) / SIZE"
                                                    : "vec3(ARGUMENT) / vec3(SIZE, LAYERS)",
                         std::move(shift));
    }
    place = make_binary("+", std::move(place), std::move(shift));
  }

  Expr flipped(Expr uv) {
    if (!plan_.flip) return uv;
    const auto type = uv.type;
    return call_helper(module_, "flip_y", type, "uv", "return vec2(uv.x, 1.0 - uv.y);",
                       list_of(std::move(uv)));
  }

  bool read_with_levels() {
    if (call_.text == "texelFetch" && plan_.flip) {
      refuse(call_.origin,
             fmt::format("a texelFetch from a mipmap of '{}' cannot be converted for {}",
                         plan_.name, dialect_.name));
    }
    call_.operands[0] = make_use(plan_.uniform);
    call_.operands[1] = flipped(std::move(call_.operands[1]));
    if (plan_.frame && call_.text == "texture" && call_.operands.size() == 2) {
      names_.values["FRAME"] = *plan_.frame;
      Function* bias =
          define("float {}_bias()",
                 "vec2 excess = SIZE - FRAME; return max(excess.x, excess.y) > 0.0 ? 0.0 : -16.0;");
      bias->comments.before = {
          " A picture that fits the frame stays sharp, however it is distorted."};
      call_.operands.push_back(make_call(bias, {}));
    }
    return false;
  }

  Expr fetch(Expr at) {
    if (dialect_.fetches_zero_outside && plan_.uniform != nullptr && !plan_.flip &&
        kind_ == TextureKind::flat) {
      return expression("texelFetch(IMAGE, ARGUMENT, 0)", std::move(at));
    }
    names_.functions["TEXEL"] = texel_function(module_, plan_);
    return make_call(
        kind_ == TextureKind::flat
            ? define("vec4 {}_fetch(ivec2 at)",
                     "vec2 inside = clamp(vec2(at), vec2(0.0), SIZE - 1.0);"
                     "vec4 texel = TEXEL(inside); return inside == vec2(at) ? texel : vec4(0.0);")
            : define("vec4 {}_fetch(ivec3 at)",
                     "vec3 inside = clamp(vec3(at), vec3(0.0), vec3(SIZE, LAYERS) - 1.0);"
                     "return inside == vec3(at) ? TEXEL(inside.xy + vec2(0.0, inside.z * SIZE.y)) "
                     ": vec4(0.0);"),
        list_of(std::move(at)));
  }

  /// Filters and wraps in the shader.
  Function* filtering() {
    names_.functions["TEXEL"] = texel_function(module_, plan_);
    names_.functions["WRAP"] =
        wrap_function(module_, kind_ == TextureKind::cube ? Wrap::clamp : plan_.wanted.wrap);
    const bool is_nearest = plan_.wanted.filter == Filter::nearest;
    // Unrolled at every read, the fetches of a split buffer take a driver minutes to compile.
    const char* taps = plan_.parts > 1 ? "(place == floor(place) ? 1 : 4)" : "4";
    const std::string flat =
        is_nearest ? "return TEXEL(WRAP(floor(uv * SIZE), SIZE) + vec2(0.0, FIRST_ROW));"
                   : replaced(bilinear, "TAPS", taps);
    if (kind_ == TextureKind::flat)
      return define("vec4 read_{}(vec2 uv)", replaced(flat, " + vec2(0.0, FIRST_ROW)", ""));
    names_.functions["LAYER"] = define("vec4 {}_layer(vec2 uv, float layer)",
                                       replaced(flat, "FIRST_ROW", "layer * SIZE.y"));
    if (kind_ == TextureKind::cube) {
      names_.functions["PLACE"] = cube_place(module_);
      return define("vec4 read_{}(vec3 ray)", "vec3 on = PLACE(ray); return LAYER(on.xy, on.z);");
    }
    return define("vec4 read_{}(vec3 at)",
                  kind_ == TextureKind::array
                      ? "return LAYER(at.xy, clamp(floor(at.z + 0.5), 0.0, LAYERS - 1.0));"
                  : is_nearest
                      ? "return LAYER(at.xy, WRAP(floor(at.zz * LAYERS), vec2(LAYERS)).x);"
                      : "float depth = at.z * LAYERS - 0.5;"
                        "vec2 pair = WRAP(floor(depth) + vec2(0.0, 1.0), vec2(LAYERS));"
                        "return mix(LAYER(at.xy, pair.x), LAYER(at.xy, pair.y), fract(depth));");
  }

  Expr read(Expr place) {
    const bool is_native =
        plan_.uniform != nullptr && plan_.parts == 1 && kind_ == TextureKind::flat &&
        plan_.wanted.wrap == plan_.actual.wrap &&
        (plan_.wanted.filter == Filter::nearest) == (plan_.actual.filter == Filter::nearest);
    if (!is_native) return make_call(filtering(), list_of(std::move(place)));
    if (plan_.area != nullptr) {
      // Half a texel inside the picture, the filter takes nothing from the page around it.
      return make_call(define("vec4 read_{}(vec2 uv)",
                              "vec2 inside = clamp(uv, 0.5 / SIZE, 1.0 - 0.5 / SIZE);"
                              "return texture(IMAGE, mix(AREA.xy, AREA.zw, inside));"),
                       list_of(flipped(std::move(place))));
    }
    // HLSL must unroll a loop that chooses a level, and refuses one that it cannot unroll.
    const bool names_level =
        plan_.actual.filter == Filter::mipmap || dialect_.language == Language::hlsl;
    return expression(names_level ? "textureLod(IMAGE, ARGUMENT, 0.0)" : "texture(IMAGE, ARGUMENT)",
                      flipped(std::move(place)));
  }

  Module& module_;
  Expr& call_;
  const SamplerPlan& plan_;
  const Dialect& dialect_;
  TextureKind kind_;
  Bindings names_;
};

}  // namespace

Function* texel_function(Module& module, const SamplerPlan& plan) {
  Bindings names = sampler_bindings(plan);
  const std::string_view at = plan.flip ? "vec2(at.x, SIZE.y * LAYERS - 1.0 - at.y)" : "at";
  std::string body = fmt::format("return texelFetch(IMAGE, ivec2({}), 0);", at);
  if (plan.area != nullptr) {
    body = fmt::format(
        "return texture(IMAGE, mix(AREA.xy, AREA.zw, ({} + 0.5) / (SIZE * vec2(1.0, LAYERS))));",
        at);
  } else if (plan.parts > 1) {
    body = join_parts;
  } else if (plan.computed != nullptr) {
    names.functions["COMPUTE"] = plan.computed;
    body = fmt::format("return COMPUTE({} + 0.5);", at);
  }
  if (plan.layers == 1)
    body = replaced(replaced(body, " * LAYERS", ""), " * vec2(1.0, LAYERS)", "");
  return parse_function(module, fmt::format("vec4 {}_texel(vec2 at) {{ {} }}", plan.name, body),
                        names, plan.key);
}

Function* wrap_function(Module& module, Wrap wrap) {
  if (wrap == Wrap::clamp) {
    return parse_function(
        module,
        "vec2 clamp_texel(vec2 at, vec2 size) { return clamp(at, vec2(0.0), size - 1.0); }");
  }
  Function* repeat = parse_function(
      module,
      "vec2 repeat_texel(vec2 at, vec2 size) { return at - size * floor((at + 0.5) / size); }");
  if (wrap == Wrap::repeat) return repeat;
  return parse_function(module,
                        "vec2 mirror_texel(vec2 at, vec2 size) {"
                        "return size - 0.5 - abs(REPEAT(at, 2.0 * size) + 0.5 - size); }",
                        {.functions = {{"REPEAT", repeat}}});
}

Function* cube_place(Module& module) {
  return parse_function(module, R"(vec3 cube_place(vec3 ray) {
    vec3 reach = abs(ray);
    vec3 side = sign(ray);
    vec4 face = vec4(side.z * ray.x, -ray.y, reach.z, 4.5 - 0.5 * side.z);
    if (reach.y >= reach.z) face = vec4(ray.x, side.y * ray.z, reach.y, 2.5 - 0.5 * side.y);
    if (reach.x >= face.z) face = vec4(-side.x * ray.z, -ray.y, reach.x, 0.5 - 0.5 * side.x);
    return vec3(0.5 + 0.5 * face.xy / face.z, face.w);
  })");
}

bool translate_texture_call(Module& module, Expr& call, const SamplerPlan& plan,
                            const Dialect& dialect) {
  return CallTranslator(module, call, plan, dialect).run();
}

}  // namespace whorl::convert
