// A shader pair for each source, and a GML function that draws the layers.

#include <fmt/core.h>

#include "convert/edit.h"
#include "convert/port.h"

namespace whorl::convert {
namespace {

constexpr const char* vertex_shader =
    R"(// GameMaker's usual vertex shader, which also passes on the place in the room.
attribute vec3 in_Position;
attribute vec4 in_Colour;
attribute vec2 in_TextureCoord;

varying vec2 v_vTexcoord;
varying vec4 v_vColour;
varying vec2 v_vPosition;

void main() {
  gl_Position = gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION] * vec4(in_Position, 1.0);
  v_vTexcoord = in_TextureCoord;
  v_vColour = in_Colour;
  v_vPosition = in_Position.xy;
}
)";

// Texture coordinates would not do: the engine fits them to the sprite's place on its page.
constexpr const char* place_function = R"(varying vec2 v_vTexcoord;
varying vec4 v_vColour;
varying vec2 v_vPosition;
uniform vec2 u_origin; // = vec2(0.0, 0.0) the top left of the rectangle, in the room

// This pixel's place from the bottom left of the rectangle. The room's y points down.
vec2 frag_coord() {
  vec2 place = v_vPosition - u_origin;
  return vec2(place.x, u_resolution.y - place.y);
}
)";

constexpr const char* read_function = R"(
uniform vec4 {0}Area; // = vec4(0.0, 0.0, 1.0, 1.0) where the sprite lies on its texture page

vec4 read_{0}(vec2 uv) {{
{1}  return texture2D({0}, mix({0}Area.xw, {0}Area.zy, uv));
}}
)";

constexpr const char* script = R"(// {summary}
//
{steps}// - Paste this into a script, and in a Draw event call
//     draw_{identifier}(x, y, 256, 256, current_time / 1000);

function draw_{identifier}(_x, _y, _width, _height, _seconds) {{
{parameters}  gpu_push_state();
{layers}
  shader_reset();
  gpu_pop_state();
}}

// Runs the current shader over a rectangle.
function {identifier}_rectangle(_shader, _x, _y, _width, _height, _texture) {{
  shader_set_uniform_f(shader_get_uniform(_shader, "u_origin"), _x, _y);
  shader_set_uniform_f(shader_get_uniform(_shader, "u_resolution"), _width, _height);
  draw_primitive_begin_texture(pr_trianglestrip, _texture);
  draw_vertex_texture(_x, _y, 0, 0);
  draw_vertex_texture(_x + _width, _y, 1, 0);
  draw_vertex_texture(_x, _y + _height, 0, 1);
  draw_vertex_texture(_x + _width, _y + _height, 1, 1);
  draw_primitive_end();
}}
)";

constexpr const char* bind_sprite = R"(  _stage = shader_get_sampler_index({shader}, "{name}");
  texture_set_stage(_stage, sprite_get_texture({sprite}, 0));
  gpu_set_tex_filter_ext(_stage, true);
  gpu_set_tex_repeat_ext(_stage, {repeats});
  _area = sprite_get_uvs({sprite}, 0);
)";

std::string shader_name(const Source& source) { return "shd_" + source.identifier; }
std::string sprite_name(const Sampler& sampler) { return "spr_" + sampler.texture; }

std::string gamemaker_shader(const Source& source) {
  std::string text = replaced(source.text, "gl_FragCoord.xy", "frag_coord()");
  std::string addition = place_function;
  for (const Sampler& sampler : source.samplers) {
    text = replaced(text, "texture2D(" + sampler.name + ", ", "read_" + sampler.name + "(");
    addition += fmt::format(fmt::runtime(read_function), sampler.name,
                            sampler.repeats ? "" : "  uv = clamp(uv, 0.0, 1.0);\n");
  }
  return after_uniforms(text, addition);
}

std::string set_uniform(const Source& source, const std::string& name, const std::string& values,
                        const std::string& comment = "") {
  return fmt::format("  shader_set_uniform_f(shader_get_uniform({}, \"{}\"), {});{}\n",
                     shader_name(source), name, values, comment.empty() ? "" : " // " + comment);
}

std::string set_textures(const Source& source) {
  std::string text;
  for (const Sampler& sampler : source.samplers) {
    const std::string sprite = sprite_name(sampler);
    text += fmt::format(fmt::runtime(bind_sprite), fmt::arg("shader", shader_name(source)),
                        fmt::arg("name", sampler.name), fmt::arg("sprite", sprite),
                        fmt::arg("repeats", sampler.repeats));
    text += set_uniform(source, sampler.name + "Area", "_area[0], _area[1], _area[2], _area[3]");
    if (source.text.find(sampler.name + "Resolution") == std::string_view::npos) continue;
    text += set_uniform(source, sampler.name + "Resolution",
                        fmt::format("sprite_get_width({0}), sprite_get_height({0})", sprite));
  }
  return text;
}

std::string set_shader(const Source& source) {
  std::string text = fmt::format("  shader_set({});\n", shader_name(source));
  text += set_textures(source) + set_uniform(source, "u_time", "_seconds");
  if (!source.reads_pointer) return text;
  return text +
         set_uniform(source, "u_mouse", "0.0, 0.0", "or mouse_x - _x, _y + _height - mouse_y");
}

std::string layer_drawing_gml(const Design& design, const Layer& layer) {
  const Source& source = layer.source;
  std::string text = design.scene.empty() ? "" : "\n  // " + layer.name + "\n";
  if (!layer.repeats_source) text += set_shader(source);
  for (const Value& value : layer.values) {
    if (layer.repeats_source && !value.changes) continue;
    std::string numbers = joined(value.components);
    // `speed` and `direction` are GML's own.
    for (const Parameter& one : design.parameters) {
      numbers = renamed(numbers, one.name, "_" + one.name);
    }
    text += set_uniform(source, value.name, numbers, design.scene.empty() ? value.description : "");
  }
  // Where gm_BaseTexture is unused, a sampler may be given its stage, which a draw overwrites.
  const std::string texture =
      source.samplers.empty()
          ? "-1"
          : fmt::format("sprite_get_texture({}, 0)", sprite_name(source.samplers.front()));
  return text + fmt::format("  {}_rectangle({}, _x, _y, _width, _height, {});\n", design.identifier,
                            shader_name(source), texture);
}

std::string drawing_script(const Design& design) {
  std::string steps;
  for (const Source& source : design.sources) {
    steps += fmt::format("// - Make a shader called {0}, and paste in {0}.vsh and {0}.fsh.\n",
                         shader_name(source));
  }
  for (const Sampler& sampler : design.textures) {
    steps += fmt::format("// - Import {0}.png as the sprite {0}, and tick Separate Texture Page.\n",
                         sprite_name(sampler));
  }
  std::string parameters;
  for (const Parameter& parameter : design.parameters) {
    parameters += fmt::format("  var _{} = {}; // {}\n", parameter.name, *parameter.default_value,
                              range_and_description(parameter));
  }
  if (!design.textures.empty()) parameters += "  var _stage, _area;\n";
  std::string layers;
  for (const Layer& layer : design.layers) layers += layer_drawing_gml(design, layer);
  return fmt::format(fmt::runtime(script), fmt::arg("summary", design.summary),
                     fmt::arg("steps", steps), fmt::arg("identifier", design.identifier),
                     fmt::arg("parameters", parameters), fmt::arg("layers", layers));
}

}  // namespace

Port gamemaker_port(const Design& design) {
  Port port = shaders_and_pictures(
      design, {.shader_file = [](const Source& source) { return shader_name(source) + ".fsh"; },
               .picture_file = [](const Sampler& sampler) { return sprite_name(sampler) + ".png"; },
               .shader_text = gamemaker_shader,
               .has_mipmaps = false});
  for (const Source& source : design.sources) {
    port.texts[shader_name(source) + ".vsh"] = vertex_shader;
  }
  port.instructions = "draw_" + design.identifier + ".gml";
  port.texts[port.instructions] = drawing_script(design);
  return port;
}

}  // namespace whorl::convert
