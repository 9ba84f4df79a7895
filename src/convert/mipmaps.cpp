#include "convert/mipmaps.h"

#include <fmt/core.h>

#include <utility>

#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// The inverse of cube_place.
constexpr const char* cube_ray = R"(vec3 cube_ray(vec2 uv, float face) {
  vec2 at = 2.0 * uv - 1.0;
  float side = 1.0 - 2.0 * mod(face, 2.0);
  if (face < 2.0) return vec3(side, -at.y, -side * at.x);
  return face < 4.0 ? vec3(at.x, side, side * at.y) : vec3(side * at.x, -at.y, side);
})";

/// `on` has the place on a layer, and then the layer. The weights go in a GPU's steps of 1/256.
constexpr std::string_view trilinear = R"(
  vec3 on = LOCATED;
  float held = clamp(floor(detail * 256.0 + 0.5) / 256.0, 0.0, float(TOP(SIZE)));
  vec4 sum = vec4(0.0);
  for (int i = 0; i < (fract(held) > 0.0 ? 8 : 4); i++) {
    int level = int(held) + i / 4;
    vec2 size = SHRUNK(SIZE, level);
    vec2 centre = floor((on.xy * size - 0.5) * 256.0 + 0.5) / 256.0;
    vec2 at = floor(centre) + vec2(ivec2(i, i >> 1) & 1);
    vec3 weight = 1.0 - abs(vec3(centre, held) - vec3(at, level));
    if (weight.x * weight.y == 0.0) continue;
    TAP
    sum += weight.x * weight.y * weight.z * LEVEL_TEXEL(tap, level);
  }
  return sum;)";

constexpr std::string_view within_volume = R"(
  float held = clamp(floor(detail * 256.0 + 0.5) / 256.0, 0.0, float(TOP(SIZE)));
  vec4 sum = vec4(0.0);
  for (int i = 0; i < (fract(held) > 0.0 ? 16 : 8); i++) {
    int level = int(held) + i / 8;
    vec3 size = vec3(SHRUNK(SIZE, level), SHRUNK(vec2(LAYERS), level).x);
    vec3 centre = floor((place * size - 0.5) * 256.0 + 0.5) / 256.0;
    vec3 at = floor(centre) + vec3(ivec3(i, i >> 1, i >> 2) & 1);
    vec4 weight = 1.0 - abs(vec4(centre, held) - vec4(at, level));
    vec3 tap = vec3(WRAP(at.xy, size.xy), WRAP(at.zz, size.zz).x);
    sum += weight.x * weight.y * weight.z * weight.w * LEVEL_TEXEL(tap, level);
  }
  return sum;)";

/// As in OpenGL, a texel is the level above, filtered at its centre. Each turn of the outer loop
/// follows one of those paths up to a level that is known.
constexpr std::string_view shrinking = R"(
  int level = 1;
  while (level < LAST && pixel.x > START(SIZE, level + 1)) level++;
  vec2 size = SHRUNK(SIZE, level);
  float layer = floor(pixel.y / size.y);
  vec2 texel = floor(pixel) - vec2(START(SIZE, level), layer * size.y);
  vec4 sum = vec4(0.0);
  if (texel.x >= size.x || layer >= LAYERS) return sum;
  int known = min(level, KNOWN);
  for (int path = 0; path < 1 << 2 * (level - known); path++) {
    vec2 at = texel;
    vec2 weight = vec2(1.0);
    for (int small = level; small > known; small--) {
      vec2 centre = (at + 0.5) * SHRUNK(SIZE, small - 1) / SHRUNK(SIZE, small) - 0.5;
      int corner = path >> 2 * (level - small);
      at = floor(centre) + vec2(ivec2(corner, corner >> 1) & 1);
      weight *= 1.0 - abs(centre - at);
    }
    if (weight.x * weight.y > 0.0) sum += weight.x * weight.y * LEVEL_TEXEL(vec3(at, layer), known);
  }
  return sum;)";

class LevelReader {
 public:
  LevelReader(Module& module, const SamplerPlan& texture, const SamplerPlan* atlas)
      : module_(module), texture_(texture) {
    names.values = {{"SIZE", texture.size}, {"LAYERS", make_number(texture.layers)}};
    names.functions = {
        {"TEXEL", texel_function(module, texture)},
        {"SHRUNK", parse_function(module,
                                  "vec2 level_size(vec2 size, int level) {"
                                  "return vec2(max(ivec2(size) >> level, 1)); }")},
        {"START", parse_function(module,
                                 "float level_start(vec2 size, int level) {"
                                 "return size.x - float(int(size.x) >> level - 1); }")},
        // An atlas has no room for more than one level that is narrower than a texel.
        {"TOP",
         parse_function(module, fmt::format("int top_level(vec2 size) {{ return min(int(log2("
                                            "clamp(size.y, size.x, 2.0 * size.x) + 0.5)), {}); }}",
                                            last_mipmap_level))}};
    std::string body = "return TEXEL(vec2(at.x, at.y + at.z * SIZE.y));";
    if (atlas != nullptr) {
      names.functions["ATLAS"] = texel_function(module, *atlas);
      body = fmt::format(
          "if (level == 0) {} "
          "return ATLAS(at.xy + vec2(START(SIZE, level), at.z * SHRUNK(SIZE, level).y));",
          body);
    }
    names.functions["LEVEL_TEXEL"] = define("vec4 {}_level_texel(vec3 at, int level)", body);
  }

  /// `{}` in `heading` stands for the sampler's name.
  Function* define(std::string_view heading, std::string_view body) {
    return parse_function(module_,
                          fmt::format("{} {{ {} }}", replaced(heading, "{}", texture_.name), body),
                          names, texture_.key);
  }

  Function* filtering(TextureKind kind) {
    names.functions["WRAP"] = wrap_function(module_, texture_.wanted.wrap);
    if (kind == TextureKind::volume)
      return define("vec4 read_{}_level(vec3 place, float detail)", within_volume);
    if (kind == TextureKind::flat) {
      return define("vec4 read_{}_level(vec2 uv, float detail)",
                    replaced(replaced(trilinear, "LOCATED", "vec3(uv, 0.0)"), "TAP",
                             "vec3 tap = vec3(WRAP(at, size), 0.0);"));
    }
    names.functions["PLACE"] = cube_place(module_);
    names.functions["RAY"] = parse_function(module_, cube_ray);
    // A texel past the edge of a face is taken from the next one, and at a corner from the side.
    return define(
        "vec4 read_{}_level(vec3 ray, float detail)",
        replaced(replaced(trilinear, "LOCATED", "PLACE(ray)"), "TAP",
                 "if (at.x < 0.0 || at.x >= size.x) at.y = clamp(at.y, 0.0, size.y - 1.0);"
                 "vec3 tap = PLACE(RAY((at + 0.5) / size, on.z));"
                 "tap.xy = min(floor(tap.xy * size), size - 1.0);"));
  }

  /// Takes a place and its steps to the next pixel in x and in y, and chooses the level.
  Function* choosing(TextureKind kind) {
    names.functions["FILTER"] = filtering(kind);
    const std::string_view read =
        "return FILTER(place, 0.5 * log2(max(dot(dx, dx), dot(dy, dy))) + bias);";
    if (kind == TextureKind::volume) {
      return define("vec4 read_{}_along(vec3 place, vec3 dx, vec3 dy, float bias)",
                    fmt::format("dx *= vec3(SIZE, LAYERS); dy *= vec3(SIZE, LAYERS); {}", read));
    }
    if (kind == TextureKind::flat) {
      return define("vec4 read_{}_along(vec2 place, vec2 dx, vec2 dy, float bias)",
                    fmt::format("dx *= SIZE; dy *= SIZE; {}", read));
    }
    return define("vec4 read_{}_along(vec3 place, vec3 dx, vec3 dy, float bias)",
                  fmt::format("float reach = max(abs(place.x), max(abs(place.y), abs(place.z)));"
                              "vec3 axis = step(reach, abs(place)) * sign(place) / reach;"
                              "dx = (dx - place * dot(axis, dx)) * 0.5 * SIZE.x / reach;"
                              "dy = (dy - place * dot(axis, dy)) * 0.5 * SIZE.x / reach; {}",
                              read));
  }

  Bindings names;

 private:
  Module& module_;
  const SamplerPlan& texture_;
};

}  // namespace

Expr read_from_mipmaps(Module& module, Expr call, const SamplerPlan& texture,
                       const SamplerPlan& atlas) {
  LevelReader reader(module, texture, &atlas);
  const TextureKind kind = call.operands[0].type.kind;
  std::vector<Expr> arguments = std::move(call.operands);
  arguments.erase(arguments.begin());
  if (call.text == "textureLod") return make_call(reader.filtering(kind), std::move(arguments));
  if (call.text == "texelFetch") {
    return make_call(
        reader.define(
            "vec4 {}_fetch_level(ivec2 at, int level)",
            "if (level < 0 || level > TOP(SIZE)) return vec4(0.0);"
            "vec2 inside = clamp(vec2(at), vec2(0.0), SHRUNK(SIZE, level) - 1.0);"
            "return inside == vec2(at) ? LEVEL_TEXEL(vec3(inside, 0.0), level) : vec4(0.0);"),
        std::move(arguments));
  }
  Function* function = reader.names.functions["ALONG"] = reader.choosing(kind);
  if (call.text != "textureGrad") {
    function = reader.define(fmt::format("vec4 read_{{}}_biased({} place, float bias)",
                                         kind == TextureKind::flat ? "vec2" : "vec3"),
                             "return ALONG(place, dFdx(place), dFdy(place), bias);");
  }
  if (arguments.size() < function->parameters.size()) arguments.push_back(make_number(0));
  return make_call(function, std::move(arguments));
}

Expr next_mipmaps(Module& module, Expr pixel, const SamplerPlan& texture,
                  const SamplerPlan* earlier, int known) {
  LevelReader reader(module, texture, earlier);
  reader.names.values["KNOWN"] = make_number(known, Base::integer);
  reader.names.values["LAST"] = make_number(known + levels_per_stage, Base::integer);
  Function* function = reader.define("vec4 shrink_{}(vec2 pixel)", shrinking);
  function->comments.before = {
      fmt::format(" The first {} mipmaps of a buffer, side by side.", known + levels_per_stage)};
  return make_call(function, list_of(std::move(pixel)));
}

}  // namespace whorl::convert
