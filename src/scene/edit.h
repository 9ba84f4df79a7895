#pragma once

#include <string>
#include <string_view>

#include "whorl/editing.h"

namespace whorl::scene {

/// See change_scene. Throws Failure.
std::string edit_scene(std::string scene, const SceneChanges& changes);

/// `text` as a TOML string.
std::string toml_string(std::string_view text);

}  // namespace whorl::scene
