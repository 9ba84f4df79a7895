#pragma once

#include <vector>

#include "hosts/godot/item.h"

namespace whorl::hosts::godot {

/// Every name that Godot 4 or 3 gives a canvas_item shader, and those that its `main` needs.
std::vector<Builtin> built_in_declarations(bool is_godot_3);

/// Gives the uniforms among them their values.
void offer_built_ins(Pass& pass, const Item& item, const Viewport& viewport, const Project& project,
                     Conventions conventions);

}  // namespace whorl::hosts::godot
