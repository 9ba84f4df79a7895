// Godot 4 and 3: a canvas_item shader, a material that holds one, or a scene of them.

#include "hosts/godot/godot_host.h"

#include <fmt/core.h>

#include "hosts/godot/item_pass.h"
#include "hosts/godot/material.h"
#include "hosts/godot/scene.h"
#include "hosts/godot/source.h"
#include "hosts/godot/viewport_passes.h"
#include "hosts/names.h"

namespace whorl::hosts {
namespace godot {
namespace {

bool is_resource_file(const Input& input) { return is_one_of(input.ending, {".tres", ".tscn"}); }

Match recognise(Candidate& candidate) {
  const Input& input = candidate.input();
  if (is_resource_file(input) || input.ending.starts_with(".gdshader")) return Match::file_kind;
  const glsl::SourceFile* file = candidate.file();
  return file != nullptr && find_shader_type(file->tokens) != nullptr ? Match::file_kind
                                                                      : Match::none;
}

/// Godot 3 writes version 4 of the project file and format 2 of a resource.
bool is_from_godot_3(const Input& input, const Project& project, const ResourceFile* file) {
  if (project.settings() != nullptr) return project.setting("", "config_version").number_or(5) < 5;
  return file != nullptr ? file->is_from_godot_3() : input.ending == ".shader";
}

Item material_item(const ResourceFile& file, Project& project) {
  const Resource resource = main_resource(file);
  if (is_one_of(resource.type(), {"Shader", "VisualShader"})) {
    return {.shader = shader_source(resource, project)};
  }
  if (resource.type() != "ShaderMaterial") {
    throw Failure(Code::unsupported,
                  fmt::format("this Godot resource is a {}; Whorl runs a ShaderMaterial, a shader "
                              "or a scene",
                              excerpt(resource.type())),
                  SourceLocation{.file = file.input.name});
  }
  std::optional<Input> shader = shader_of(resource, project);
  if (!shader) {
    throw Failure(Code::invalid_input, "this material has no shader", resource.location());
  }
  return {.shader = std::move(shader), .material = resource};
}

void load(Candidate& candidate, PassGraph& graph) {
  const Input& input = candidate.input();
  Project project(input, candidate.options());
  std::optional<ResourceFile> file;
  if (is_resource_file(input)) file.emplace(input);
  const bool is_chosen = graph.host_variant == "godot3";
  Textures textures(project, graph.diagnostics);
  Context context = {
      .project = project,
      .textures = textures,
      .graph = graph,
      .is_godot_3 = is_chosen || is_from_godot_3(input, project, file ? &*file : nullptr),
      .version_is_chosen = is_chosen};
  if (input.ending == ".tscn") {
    const Node root = read_node_tree(*file, project, graph.diagnostics);
    draw_viewports(arrange_scene(root, context), context);
    return;
  }
  Item item = file ? material_item(*file, project) : Item{.shader = input};
  item.name = "shader";
  item.sampling = default_sampling(project);
  draw_viewports({{.items = {std::move(item)}}}, context);
}

}  // namespace
}  // namespace godot

Host godot_host() {
  return {.name = "godot",
          .recognise = godot::recognise,
          .load = godot::load,
          .vocabulary = [](Candidate& candidate) {
            return godot::vocabulary_in(godot::Project(candidate.input(), candidate.options()));
          }};
}

}  // namespace whorl::hosts
