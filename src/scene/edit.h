#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/editing.h"

// The work behind the scene functions of whorl/editing.h. All throw Failure.
namespace whorl::scene {

std::vector<whorl::Layer> list_layers(std::string_view scene);
std::string free_name(const std::vector<whorl::Layer>& layers, std::string_view wish);

/// Makes all the changes but SceneChanges::keys.
std::string edit_scene(std::string scene, const SceneChanges& changes);
/// Makes one of those. `parts` are the value's components; several are written as a list.
std::string with_key(const std::string& scene, const std::string& name,
                     const std::vector<std::string_view>& parts);

/// The layer gets only its name and its input.
std::string with_layer(const std::string& scene, const whorl::Layer& layer);
std::string with_copy(const std::string& scene, const std::string& layer, const std::string& copy);
std::string without_layer(const std::string& scene, const std::string& layer);
std::string with_name(const std::string& scene, const std::string& layer, const std::string& name);
std::string with_layer_at(const std::string& scene, const std::string& layer, std::size_t place);

}  // namespace whorl::scene
