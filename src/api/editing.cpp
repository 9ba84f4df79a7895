#include "whorl/editing.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/guarded.h"
#include "api/program_state.h"
#include "hosts/host.h"
#include "scene/edit.h"
#include "scene/file.h"

namespace whorl {
namespace {

void note_interaction(const UniformValue& value, int count, Interaction& found) {
  const auto names = [&](const char* word) {
    return value.expression.find(word) != std::string::npos;
  };
  // A host's pointer has the button as a third number, which a vec2 leaves out.
  const bool has_button = names("mouse_down") && (!value.from_host || count > 2);
  found.button = found.button || has_button || names("drag_") || names("click");
  found.pointer = found.pointer || found.button || names("mouse_");
}

}  // namespace

Interaction Program::interaction() const {
  const render::Graph& graph = state_->graph;
  Interaction found;
  for (const Scope& scope : graph.scopes) {
    for (const SceneVariable& variable : scope.variables) {
      note_interaction(variable.setting.value_or(variable.declared), 1, found);
    }
  }
  for (const Pass& pass : graph.passes) {
    for (const ir::Uniform& uniform : graph.interface_of(pass).uniforms) {
      const auto source = pass.values.find(uniform.name);
      if (!uniform.used || source == pass.values.end()) continue;
      if (const auto* value = std::get_if<UniformValue>(&source->second)) {
        note_interaction(*value, uniform.rows, found);
      }
    }
    for (const auto& [sampler, input] : pass.textures) {
      found.keys = found.keys || std::holds_alternative<Keyboard>(input.source);
    }
  }
  return found;
}

Result<std::vector<Layer>> scene_layers(std::string_view scene) {
  return api::guarded([&] {
    const scene::SceneFile file = scene::parse_scene(scene, "the scene");
    std::vector<Layer> layers;
    for (const auto* kind : {&file.buffers, &file.layers}) {
      for (const scene::SceneLayer& layer : *kind) {
        layers.push_back({layer.name, layer.input.text, kind == &file.buffers, layer.visible});
      }
    }
    return layers;
  });
}

Result<std::string> change_scene(std::string_view scene, const SceneChanges& changes) {
  return api::guarded([&] { return scene::edit_scene(std::string(scene), changes); });
}

std::string scene_around(const std::string& input, const std::string& name) {
  return fmt::format("[[layer]]\nname = {}\nshader = {}\n", scene::toml_string(name),
                     scene::toml_string(input));
}

Result<std::vector<SavedTab>> shadertoy_tabs(std::string_view json) {
  return api::guarded([&] { return hosts::find_saved_tabs(json); });
}

}  // namespace whorl
