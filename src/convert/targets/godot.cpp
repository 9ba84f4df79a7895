// A ColorRect that holds a SubViewport for each buffer, their shaders, and the script that sizes
// and steps them.

#include <fmt/core.h>

#include "convert/targets/script.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// By default Godot makes no mipmaps, and changes the colours under transparent pixels.
constexpr const char* import_settings = R"([remap]

importer="texture"
type="CompressedTexture2D"

[params]

compress/mode=0
mipmaps/generate={}
process/fix_alpha_border=false
detect_3d/compress_to=0
)";

constexpr const char* filling_rect = R"(material = SubResource("{}")
anchors_preset = 15
anchor_right = 1.0
anchor_bottom = 1.0
)";

std::string godot_id(const Stage& stage) {
  return stage.target ? "buffer_" + stage.name : "picture";
}

std::string godot_resources(const Effect& effect) {
  std::string text = fmt::format("[ext_resource type=\"Script\" path={} id=\"script\"]\n",
                                 in_quotes(effect.name + ".gd"));
  for (const Stage& stage : effect.stages) {
    text += fmt::format("[ext_resource type=\"Shader\" path={} id=\"{}\"]\n",
                        in_quotes(stage_stem(effect, stage) + ".gdshader"), godot_id(stage));
  }
  std::string viewports;
  for (const Texture& texture : effect.textures) {
    if (texture.kind == Texture::Kind::picture) {
      text += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"texture_{}\"]\n",
                          in_quotes(texture.file), texture.name);
    } else if (texture.kind == Texture::Kind::buffer && !effect.feedback) {
      viewports += fmt::format(
          "\n[sub_resource type=\"ViewportTexture\" id=\"texture_{0}\"]\nviewport_path = "
          "NodePath(\"{0}\")\n",
          texture.name);
    }
  }
  return text + viewports;
}

/// With feedback, which viewport a sampler reads changes at each step, so the script says.
std::string godot_material(const Effect& effect, const Stage& stage) {
  std::string text = fmt::format(
      "\n[sub_resource type=\"ShaderMaterial\" id=\"{0}\"]\nresource_local_to_scene = true\nshader "
      "= ExtResource(\"{0}\")\n",
      godot_id(stage));
  for (const Input& input : stage.inputs) {
    const Texture& texture = effect.textures[input.texture];
    const bool is_picture = texture.kind == Texture::Kind::picture;
    if (!is_picture && (texture.kind != Texture::Kind::buffer || effect.feedback)) continue;
    text += fmt::format("shader_parameter/{} = {}Resource(\"texture_{}\")\n", input.sampler,
                        is_picture ? "Ext" : "Sub", texture.name);
  }
  return text;
}

std::string godot_viewport(const Effect& effect, const Stage& stage, const std::string& name) {
  constexpr int never = 1;
  constexpr int always = 4;
  return fmt::format(R"(
[node name="{0}" type="SubViewport" parent="."]
disable_3d = true
transparent_bg = true
use_hdr_2d = {1}
size = Vector2i({2}, {3})
render_target_clear_mode = {4}
render_target_update_mode = {5}

[node name="Pass" type="ColorRect" parent="{0}"]
)",
                     name, stage.floats, effect.size.width * stage.parts, effect.size.height,
                     stage.keeps ? never : 0, effect.feedback ? 0 : always) +
         fmt::format(fmt::runtime(filling_rect), godot_id(stage));
}

std::string godot_scene(const Effect& effect, bool takes_pointer) {
  std::string text = "[gd_scene format=3]\n\n" + godot_resources(effect);
  for (const Stage& stage : effect.stages) text += godot_material(effect, stage);
  constexpr int pass_on = 1;
  constexpr int ignore = 2;
  text += fmt::format("\n[node name=\"{}\" type=\"ColorRect\"]\n", effect.identifier) +
          fmt::format(fmt::runtime(filling_rect), godot_id(effect.stages.back())) +
          fmt::format("mouse_filter = {}\nscript = ExtResource(\"script\")\n",
                      takes_pointer ? pass_on : ignore);
  for (const Stage& stage : effect.stages) {
    if (stage.target) text += godot_viewport(effect, stage, stage.name);
    if (stage.doubled) text += godot_viewport(effect, stage, stage.name + "-spare");
  }
  return text;
}

std::string godot_key_bindings(const Effect& effect) {
  std::string text;
  for (std::size_t i = 0; i < effect.stages.size(); ++i) {
    const Stage& stage = effect.stages[i];
    for (const Input& input : stage.inputs) {
      if (effect.textures[input.texture].kind != Texture::Kind::keyboard) continue;
      text += fmt::format("\t{}.set_shader_parameter(\"{}\", _key_texture)\n",
                          stage.target ? fmt::format("_material_of(PASSES[{}])", i) : "material",
                          input.sampler);
    }
  }
  return text;
}

Port write_godot(const Effect& effect) {
  constexpr TableSyntax gdscript = {.margin = "\t", .assign = " = "};
  Port port = {.files = picture_files(effect), .instructions = effect.name + ".gd"};
  for (const Stage& stage : effect.stages) {
    port.files[port.shaders.emplace_back(stage_stem(effect, stage) + ".gdshader")] = stage.code;
  }
  for (const Texture& texture : effect.textures) {
    if (texture.file.empty()) continue;
    port.files[texture.file + ".import"] =
        fmt::format(fmt::runtime(import_settings), texture.sampling.filter == Filter::mipmap);
  }
  Filling filling = common_filling(effect);
  const bool takes_pointer = filling.flags.contains("pointer");
  if (effect.feedback || takes_pointer || filling.flags.contains("keys"))
    filling.flags.insert("updates");
  filling.texts["delta"] = effect.feedback ? "delta" : "_delta";
  filling.texts["passes"] =
      pass_table(effect, std::span(effect.stages).first(effect.stages.size() - 1), gdscript,
                 [](const Stage& stage) { return fmt::format("parts = {}", stage.parts); });
  filling.texts["inputs"] = input_list(effect, effect.stages.back(), gdscript);
  filling.texts["key_bindings"] = godot_key_bindings(effect);
  port.files[port.instructions] = fill_template("godot.gd", filling);
  port.files[effect.name + ".tscn"] = godot_scene(effect, takes_pointer);
  return port;
}

}  // namespace

Engine godot_engine() {
  return {{.name = "Godot",
           .language = Language::godot,
           .picture_frame = {"shader_type canvas_item;\n", "void fragment()", "COLOR ="},
           .buffer_frame = {"shader_type canvas_item;\nrender_mode blend_disabled, unshaded;\n",
                            "void fragment()", "COLOR ="},
           .place = "UV",
           .top_down = true,
           .derivative_sign = "-1",
           .built_in = {{"u_time", "TIME"}},
           .has_buffer_mipmaps = false,
           .has_mirror = false,
           .splits_floats = true},
          write_godot};
}

}  // namespace whorl::convert
