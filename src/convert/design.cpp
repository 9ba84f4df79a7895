#include "convert/design.h"

#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "convert/edit.h"
#include "effects/files.h"
#include "effects/textures.h"
#include "graph/texture_source.h"
#include "hosts/comments.h"
#include "scene/file.h"
#include "whorl/texture.h"

namespace whorl::convert {
namespace {

std::string identifier_of(const std::string& name) { return replaced(name, "-", "_"); }

/// Of `0.5`, `0.3, 0.75, 1` or `vec2(0.5, 0.5)`. Whole numbers get a point, as GLSL needs.
std::vector<std::string> components_of(std::string_view value) {
  if (value.starts_with("vec")) value = between(value, "(", ")");
  const std::string lines = replaced(value, ",", "\n");
  std::vector<std::string> components;
  for (const std::string_view line : split_lines(lines)) {
    components.emplace_back(trimmed(line));
    if (parse_number<int>(trimmed(line))) components.back() += ".0";
  }
  return components;
}

Sampler read_sampler(const Parameter& uniform) {
  const TextureSource source = read_texture_source(uniform.default_value.value());
  const std::string_view text = effects::texture_shader(source.file.string());
  return {.name = uniform.name,
          .texture = source.file.string().substr(1),
          .text = text,
          .size = hosts::parse_size(between(text, "// size = ", "\n")).value(),
          .repeats = source.wrap == Wrap::repeat,
          .mipmapped = source.filter == Filter::mipmap};
}

Source read_source(const std::string& name) {
  Source source = {.name = name,
                   .identifier = identifier_of(name),
                   .text = effects::find_file(name + ".frag").value()};
  for (const std::string_view line : split_lines(source.text)) {
    const std::optional<Parameter> uniform = read_uniform(line);
    if (!uniform) continue;
    if (uniform->name == "u_mouse") source.reads_pointer = true;
    if (uniform->type == "sampler2D") {
      source.samplers.push_back(read_sampler(*uniform));
    } else if (uniform->default_value) {
      source.parameters.push_back(*uniform);
    }
  }
  return source;
}

void add_layer(Design& design, const std::string& name, const Source& source,
               const std::vector<scene::SceneEntry>& settings) {
  const Layer* before = design.layers.empty() ? nullptr : &design.layers.back();
  Layer layer = {name, source, {}, before != nullptr && before->source.name == source.name};
  for (const Parameter& parameter : source.parameters) {
    const auto setting = std::ranges::find(settings, parameter.name, &scene::SceneEntry::key);
    const auto usual = components_of(parameter.default_value.value());
    const auto now = setting == settings.end() ? usual : components_of(setting->text);
    const auto& was = layer.repeats_source ? before->values[layer.values.size()].components : usual;
    layer.values.push_back(
        {parameter.name, parameter.type, now, parameter.description, now != was});
  }
  design.layers.push_back(layer);
  if (layer.repeats_source) return;
  design.sources.push_back(source);
  for (const Sampler& sampler : source.samplers) {
    if (std::ranges::count(design.textures, sampler.texture, &Sampler::texture) == 0) {
      design.textures.push_back(sampler);
    }
  }
}

void read_scene(Design& design) {
  const scene::SceneFile scene = scene::parse_scene(design.scene, design.name);
  for (const auto& [entry, comment] : scene.parameters) {
    Parameter& parameter = design.parameters.emplace_back(hosts::parse_parameter_comment(comment));
    parameter.name = entry.key;
    parameter.default_value = components_of(entry.text).at(0);
  }
  for (const scene::SceneLayer& layer : scene.layers) {
    if (layer.input.key != "shader" || !layer.placement.fills_parent() ||
        layer.placement.is_timed() || layer.blend || layer.placement.opacity ||
        !layer.textures.empty()) {
      throw std::logic_error("a built-in scene's layers have only a name, a shader and values");
    }
    add_layer(design, layer.name, read_source(layer.input.text.substr(1)), layer.values);
  }
}

}  // namespace

Design read_design(const std::string& name) {
  Design design = {.name = name, .identifier = identifier_of(name)};
  if (const auto scene = effects::find_file(name + ".toml")) {
    design.scene = *scene;
    design.summary = summary_of(*scene);
    design.loop = between(*scene, "loop = ", "\n");
    read_scene(design);
  } else {
    const Source source = read_source(name);
    design.summary = summary_of(source.text);
    design.loop = between(source.text, "loop = ", "\n");
    add_layer(design, name, source, {});
  }
  return design;
}

std::string summary_of(std::string_view text) { return std::string(between(text, " ", "\n")); }

}  // namespace whorl::convert
