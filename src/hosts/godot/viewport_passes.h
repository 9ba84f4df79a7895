#pragma once

#include <vector>

#include "hosts/godot/item_pass.h"

namespace whorl::hosts::godot {

/// Adds the passes that draw each viewport in turn. The last is the picture. Throws Failure.
void draw_viewports(const std::vector<Viewport>& viewports, Context& context);

}  // namespace whorl::hosts::godot
