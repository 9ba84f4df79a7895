#include "whorl/editing.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/guarded.h"
#include "api/program_state.h"
#include "hosts/shadertoy/saved.h"
#include "render/values.h"
#include "scene/edit.h"
#include "scene/file.h"

namespace whorl {

Interaction Program::interaction() const {
  const render::Graph& graph = state_->graph;
  Interaction found;
  // A value that cannot be read is for rendering to report.
  if (const auto values = api::guarded([&] { return render::Values(graph, {}).dependence(); })) {
    found.pointer = values->pointer;
    found.button = values->button;
  }
  for (const Pass& pass : graph.passes) {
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
