#include "scene/compose.h"

#include <fmt/core.h>

#include <array>
#include <string>

#include "hosts/copy_passes.h"

namespace whorl::scene {
namespace {

/// `below` and `above` are premultiplied. The formulas are those of CSS's `mix-blend-mode`, where
/// `add` is called `plus-lighter`.
constexpr std::string_view blending = R"(
uniform float whorl_white;

vec4 premultiplied(vec4 color, float opacity) {
  float alpha = clamp(color.a, 0.0, 1.0) * opacity;
  return vec4(clamp(color.rgb, 0.0, whorl_white) * alpha, alpha);
}
vec4 normal(vec4 below, vec4 above) { return above + below * (1.0 - above.a); }
vec4 screen(vec4 below, vec4 above) { return above + below * (1.0 - above); }
vec4 multiply(vec4 below, vec4 above) {
  return above * (below + 1.0 - below.a) + below * (1.0 - above.a);
}
vec4 add(vec4 below, vec4 above) {
  return min(below + above, vec4(vec3(whorl_white), 1.0));
}
float covers(ivec2 at, ivec2 size) {
  return float(at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y);
}
)";

/// Layer `i`'s declarations, and its statement. Outside a texture, texelFetch is transparent.
std::pair<std::string, std::string> layer_code(const Layer& layer, std::size_t i) {
  std::string declarations =
      fmt::format("uniform sampler2D whorl_layer{0};\nuniform ivec2 whorl_origin{0};\n", i);
  const std::string at = fmt::format("ivec2(gl_FragCoord.xy) - whorl_origin{}", i);
  std::string opacity = "1.0";
  if (layer.opacity) {
    declarations += fmt::format("uniform float whorl_opacity{};\n", i);
    opacity = fmt::format("clamp(whorl_opacity{}, 0.0, 1.0)", i);
  }
  const std::string texel = fmt::format("texelFetch(whorl_layer{}, {}, 0)", i, at);
  if (layer.blend == Blend::replace) {
    return {declarations, fmt::format("sum = mix(sum, premultiplied({}, 1.0), {} * covers({}, "
                                      "textureSize(whorl_layer{}, 0)));\n",
                                      texel, opacity, at, i)};
  }
  const std::string above = fmt::format("premultiplied({}, {})", texel, opacity);
  if (i == 0) return {declarations, fmt::format("sum = {};\n", above)};
  constexpr std::array functions = {"normal", "add", "multiply", "screen"};
  return {declarations, fmt::format("sum = {}(sum, {});\n",
                                    functions.at(static_cast<std::size_t>(layer.blend)), above)};
}

}  // namespace

Pass compose_pass(const Composition& composition, const hosts::LoadOptions& options) {
  std::string declarations = "uniform vec4 whorl_background;\n";
  std::string statements = "vec4 sum = vec4(0.0);\n";
  for (std::size_t i = 0; i < composition.layers.size(); ++i) {
    const auto [declared, statement] = layer_code(composition.layers[i], i);
    declarations += declared;
    statements += statement;
  }
  if (composition.background) {
    statements += "sum = normal(premultiplied(whorl_background, 1.0), sum);\n";
  }
  Pass pass = hosts::own_pass("layers",
                              fmt::format("{}{}void main() {{\n{}result = straight(sum);\n}}\n",
                                          blending, declarations, statements),
                              options);

  pass.values["whorl_white"] =
      hosts::own_value(composition.unclamped ? "3e38" : "high_range ? 3e38 : 1");
  if (const auto& color = composition.background) {
    pass.values["whorl_background"] = hosts::own_value(
        fmt::format("{},{},{},{}", color->red, color->green, color->blue, color->alpha));
  }
  for (std::size_t i = 0; i < composition.layers.size(); ++i) {
    const Layer& layer = composition.layers[i];
    const std::string sampler = fmt::format("whorl_layer{}", i);
    const std::string origin = fmt::format("whorl_origin{}", i);
    pass.textures[sampler] = hosts::exact_texels(layer.buffer);
    pass.origins[sampler] = origin;
    pass.values[origin] =
        layer.scope ? UniformSource(CanvasOrigin{*layer.scope}) : hosts::own_value("0, 0");
    if (layer.opacity) pass.values[fmt::format("whorl_opacity{}", i)] = *layer.opacity;
  }
  return pass;
}

Pass cover_pass(int below, int above, int scope, const hosts::LoadOptions& options) {
  Pass pass = hosts::own_pass("cover", R"(
uniform sampler2D whorl_below;
uniform sampler2D whorl_above;
uniform ivec2 whorl_origin;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy) - whorl_origin;
  result = at == clamp(at, ivec2(0), textureSize(whorl_above, 0) - 1)
               ? texelFetch(whorl_above, at, 0)
               : texelFetch(whorl_below, ivec2(gl_FragCoord.xy), 0);
})",
                              options);
  pass.textures["whorl_below"] = hosts::exact_texels(below);
  pass.textures["whorl_above"] = hosts::exact_texels(above);
  pass.values["whorl_origin"] = CanvasOrigin{scope};
  return pass;
}

Pass image_pass(Fit fit, bool from_file, const hosts::LoadOptions& options) {
  constexpr std::array spans = {"vec2(1.0)", "ratio / max(ratio.x, ratio.y)",
                                "ratio / min(ratio.x, ratio.y)"};
  constexpr std::string_view body = R"(
uniform sampler2D image;
uniform vec2 whorl_canvas;
uniform vec2 whorl_image;
void main() {{
  vec2 ratio = whorl_canvas / whorl_image;
  vec2 span = {};
  vec2 uv = gl_FragCoord.xy * (span / whorl_canvas) + 0.5 * (1.0 - span);
  result = {}(texture(image, uv));
  if ({} && uv != clamp(uv, 0.0, 1.0)) discard;
}})";
  Pass pass = hosts::own_pass("image",
                              fmt::format(body, spans.at(static_cast<std::size_t>(fit)),
                                          from_file ? "straight" : "vec4", fit == Fit::contain),
                              options);
  pass.values["whorl_canvas"] = hosts::own_value("width, height");
  pass.values["whorl_image"] = TextureSizes{{"image"}};
  pass.textures["image"] = {.filter = Filter::mipmap,
                            .wrap = Wrap::clamp,
                            .spans_frame = true,
                            .premultiplied = from_file};
  return pass;
}

}  // namespace whorl::scene
