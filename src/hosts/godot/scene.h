#pragma once

#include <vector>

#include "hosts/godot/item_pass.h"

namespace whorl::hosts::godot {

/// How the project samples a node's own texture, unless the node says otherwise.
Sampling default_sampling(const Project& project);

/// The scene's viewports in drawing order, with the picture's last. They point into `root`.
/// Throws Failure.
std::vector<Viewport> arrange_scene(const Node& root, Context& context);

}  // namespace whorl::hosts::godot
