// One Image tab that draws every layer. The site takes no uniforms or pictures of a user's own, so
// parameters become variables, and each texture is drawn by a buffer tab.

#include <fmt/core.h>

#include "base/text.h"
#include "convert/edit.h"
#include "convert/port.h"

namespace whorl::convert {
namespace {

constexpr const char* image_main = R"(
// Shadertoy's picture is opaque, so each layer is mixed into a backdrop.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {{
  fragColor = vec4(0.0, 0.0, 0.0, 1.0);
  vec4 layer;
{}}}
)";

constexpr const char* stretched_main = R"(
// A buffer is as large as the canvas, so the texture is stretched over it.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  draw_texture(fragColor, fragCoord / iResolution.xy * SIZE);
}
)";

constexpr const char* folded_main = R"(
// The strip is wider than most canvases, so its texels run on from row to row, like text.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  int index = int(fragCoord.y) * int(iResolution.x) + int(fragCoord.x);
  draw_texture(fragColor, vec2(index % int(SIZE.x), index / int(SIZE.x)) + 0.5);
}
)";

constexpr const char* read_folded = R"(
// The buffer holds the strip's texels in reading order. These two read it as a texture.
vec4 {0}_texel(vec2 texel) {{
  ivec2 at = ivec2(clamp(texel, vec2(0.0), {0}Resolution - 1.0));
  int index = at.y * int({0}Resolution.x) + at.x;
  return texelFetch({1}, ivec2(index % int(iResolution.x), index / int(iResolution.x)), 0);
}}

vec4 read_{0}(vec2 uv) {{
  vec2 corner = floor(uv * {0}Resolution - 0.5);
  vec2 t = uv * {0}Resolution - 0.5 - corner;
  return mix(mix({0}_texel(corner), {0}_texel(corner + vec2(1.0, 0.0)), t.x),
             mix({0}_texel(corner + vec2(0.0, 1.0)), {0}_texel(corner + 1.0), t.x), t.y);
}}
)";

bool is_strip(const Sampler& sampler) { return sampler.size.width > 4 * sampler.size.height; }

int channel_of(const Design& design, const Sampler& sampler) {
  const auto found = std::ranges::find(design.textures, sampler.texture, &Sampler::texture);
  return static_cast<int>(found - design.textures.begin());
}

std::string size_of(const Sampler& sampler) {
  return fmt::format("vec2({}.0, {}.0)", sampler.size.width, sampler.size.height);
}

/// What follows a shader's heading, with `main` as a function of the site's kind.
std::string as_function(std::string_view text, const std::string& name) {
  constexpr std::string_view heading_end = "#endif\n";
  std::string code(text.substr(text.find(heading_end) + heading_end.size()));
  code = replaced(code, "void main()", "void " + name + "(out vec4 fragColor, in vec2 fragCoord)");
  code = replaced(code, "discard;", "{ fragColor = vec4(0.0); return; }");
  return renamed(replaced(code, "gl_FragCoord.xy", "fragCoord"), "gl_FragColor", "fragColor");
}

std::string buffer_tab(const Sampler& sampler) {
  const std::string code =
      replaced(as_function(sampler.text, "draw_texture"), "uniform vec2 u_resolution;\n\n", "");
  return fmt::format("// {}\n\nconst vec2 SIZE = {};\n{}{}", summary_of(sampler.text),
                     size_of(sampler), renamed(code, "u_resolution", "SIZE"),
                     is_strip(sampler) ? folded_main : stretched_main);
}

/// In a scene, the layers assign to a source's parameters, so these carry its name.
std::string variable_name(const Design& design, const Source& source, const std::string& name) {
  return design.scene.empty() ? name : source.identifier + "_" + name;
}

/// The code with each parameter declared as a variable, and no other uniform left.
std::string without_uniforms(std::string_view code, const Source& source) {
  std::string text;
  for (const std::string_view line : split_lines(code)) {
    const std::optional<Parameter> uniform = read_uniform(line);
    if (!uniform) {
      (text += line) += '\n';
    } else if (uniform->default_value && uniform->type != "sampler2D") {
      text += fmt::format("{} {} = {}; // {}\n", uniform->type, uniform->name,
                          *uniform->default_value, range_and_description(*uniform));
    }
    for (const Sampler& sampler : source.samplers) {
      if (!uniform || uniform->name != sampler.name + "Resolution") continue;
      text += fmt::format("const vec2 {} = {};\n", uniform->name, size_of(sampler));
    }
  }
  return std::string(trimmed(text)) + "\n";
}

std::string source_code(const Design& design, const Source& source) {
  std::string code = as_function(source.text, "draw_" + source.identifier);
  for (const Sampler& sampler : source.samplers) {
    const std::string channel = fmt::format("iChannel{}", channel_of(design, sampler));
    const std::string call = "texture2D(" + sampler.name + ", ";
    if (is_strip(sampler)) {
      code =
          after_uniforms(replaced(code, call, "read_" + sampler.name + "("),
                         fmt::format(fmt::runtime(read_folded), sampler.name, channel).substr(1));
    } else {
      code = replaced(code, call, "texture(" + channel + ", ");
    }
  }
  code = without_uniforms(code, source);
  code = renamed(renamed(code, "u_resolution", "iResolution.xy"), "u_time", "iTime");
  code = replaced(renamed(code, "u_mouse", "iMouse.xy"), ".xy.", ".");
  for (const Parameter& parameter : source.parameters) {
    code = renamed(code, parameter.name, variable_name(design, source, parameter.name));
  }
  return (design.scene.empty() ? "\n" : "\n// " + summary_of(source.text) + "\n") + code;
}

std::string draw_layer(const Design& design, const Layer& layer) {
  std::string text;
  if (!design.scene.empty()) {
    text = "\n  // " + layer.name + "\n";
    for (const Value& value : layer.values) {
      if (!value.changes) continue;
      const std::string numbers = joined(value.components);
      text += fmt::format("  {} = {};\n", variable_name(design, layer.source, value.name),
                          value.type == "float" ? numbers : value.type + "(" + numbers + ")");
    }
  }
  return text + fmt::format(
                    "  draw_{}(layer, fragCoord);\n"
                    "  fragColor.rgb = mix(fragColor.rgb, layer.rgb, layer.a);\n",
                    layer.source.identifier);
}

std::string image_tab(const Design& design, const std::string& steps) {
  std::string text = fmt::format("// {}\n//\n{}", design.summary, steps);
  if (!design.parameters.empty()) text += '\n';
  for (const Parameter& parameter : design.parameters) {
    text += fmt::format("const float {} = {}; // {}\n", parameter.name, *parameter.default_value,
                        range_and_description(parameter));
  }
  for (const Source& source : design.sources) text += source_code(design, source);
  std::string layers;
  for (const Layer& layer : design.layers) layers += draw_layer(design, layer);
  return text + fmt::format(fmt::runtime(image_main), layers);
}

}  // namespace

Port shadertoy_port(const Design& design) {
  Port port = {.instructions = design.name + "-image.glsl"};
  std::string steps = "// - Paste this into the Image tab.\n";
  std::string buffers;
  std::vector<std::string> bindings;
  for (const Sampler& sampler : design.textures) {
    const int channel = channel_of(design, sampler);
    const std::string file = fmt::format("{}-buffer-{:c}.glsl", design.name, 'a' + channel);
    const char* const wrap = sampler.repeats ? "repeat" : "clamp";
    port.texts[file] = buffer_tab(sampler);
    steps += fmt::format(
        "// - Add Buffer {0:c}, and paste in {1}. Back in Image, give iChannel{2} Buffer {0:c},\n"
        "//   with the filter at linear and the wrap at {3}.\n",
        'A' + channel, file, channel, wrap);
    buffers += fmt::format("[[buffer]]\nname = \"{:c}\"\nshader = \"{}\"\n\n", 'a' + channel, file);
    bindings.push_back(
        fmt::format("iChannel{} = \"@{:c},linear,{}\"", channel, 'a' + channel, wrap));
  }
  steps += fmt::format("// loop = {}\n", design.loop);
  port.texts[port.instructions] = image_tab(design, steps);
  port.input = buffers.empty() ? port.instructions : design.name + ".toml";
  if (!buffers.empty()) {
    port.texts[port.input] = fmt::format(
        "# Wires the tabs together for Whorl.\nloop = {}\n\n{}[[layer]]\nshader = \"{}\"\n"
        "textures = {{ {} }}\n",
        design.loop, buffers, port.instructions, joined(bindings));
  }
  return port;
}

}  // namespace whorl::convert
