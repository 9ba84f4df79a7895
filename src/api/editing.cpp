#include "whorl/editing.h"

#include <algorithm>
#include <set>

#include "api/guarded.h"
#include "api/program_state.h"
#include "debug/buffers.h"
#include "hosts/input.h"
#include "hosts/shadertoy/saved.h"
#include "render/value_text.h"
#include "render/values.h"
#include "scene/edit.h"
#include "scene/layer_blocks.h"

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

std::vector<std::filesystem::path> companion_files(const std::filesystem::path& input,
                                                   LoadOptions options) {
  std::set<std::filesystem::path> named;
  options.editing.on_file = [&](const NamedFile& file) { named.insert(file.path); };
  static_cast<void>(Program::load(input, options));
  const std::filesystem::path own = hosts::editing_path(input);
  std::erase_if(named, [&](const std::filesystem::path& file) {
    const std::filesystem::path relative = file.lexically_relative(own.parent_path());
    return file == own || relative.empty() || *relative.begin() == ".." || !hosts::is_file(file);
  });
  return {named.begin(), named.end()};
}

Result<std::vector<Layer>> scene_layers(std::string_view scene) {
  return api::guarded([&] { return scene::list_layers(scene); });
}

Result<std::string> change_scene(std::string_view scene, const SceneChanges& changes) {
  return api::guarded([&] {
    std::string text = scene::edit_scene(std::string(scene), changes);
    for (const auto& [name, value] : changes.keys) {
      text = scene::with_key(
          text, name, render::split_outside_brackets(value, render::is_animated(value) ? "" : ","));
    }
    return text;
  });
}

std::string free_layer_name(const std::vector<Layer>& layers, std::string_view wish) {
  return scene::free_name(layers, wish);
}

Result<std::string> add_layer(std::string_view scene, const Layer& layer) {
  const auto within = [&](const std::map<std::string, std::string>& own) {
    std::map<std::string, std::string> named;
    for (const auto& [name, text] : own) named[layer.name + "." + name] = text;
    return named;
  };
  SceneChanges changes = {.values = within(layer.values),
                          .textures = within(layer.textures),
                          .keys = within(layer.keys)};
  if (!layer.visible) changes.visible[layer.name] = false;
  const Result<std::string> added =
      api::guarded([&] { return scene::with_layer(std::string(scene), layer); });
  return added ? change_scene(*added, changes) : added;
}

Result<std::string> duplicate_layer(std::string_view scene, const std::string& layer,
                                    const std::string& copy) {
  return api::guarded([&] { return scene::with_copy(std::string(scene), layer, copy); });
}

Result<std::string> remove_layer(std::string_view scene, const std::string& layer) {
  return api::guarded([&] { return scene::without_layer(std::string(scene), layer); });
}

Result<std::string> rename_layer(std::string_view scene, const std::string& layer,
                                 const std::string& name) {
  return api::guarded([&] { return scene::with_name(std::string(scene), layer, name); });
}

Result<std::string> move_layer(std::string_view scene, const std::string& layer,
                               std::size_t place) {
  return api::guarded([&] { return scene::with_layer_at(std::string(scene), layer, place); });
}

std::string scene_around(const std::string& input, const std::string& name) {
  return scene::layer_block({name, input}, "\n");
}

std::vector<std::string> buffer_names(const Program& program) {
  return debug::buffer_names(program.state().graph);
}

std::vector<std::string> sampler_names(const Program& program) {
  const render::Graph& graph = program.state().graph;
  std::set<std::string> names;
  for (const Pass* pass : graph.all_passes()) {
    for (const ir::Sampler& sampler : graph.interface_of(*pass).samplers) {
      if (!render::is_internal(sampler.name)) names.insert(graph.full_name(*pass, sampler.name));
    }
  }
  return {names.begin(), names.end()};
}

Result<std::vector<SavedTab>> shadertoy_tabs(std::string_view json) {
  return api::guarded([&] { return hosts::find_saved_tabs(json); });
}

}  // namespace whorl
