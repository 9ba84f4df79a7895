#pragma once

#include "hosts/godot/item.h"
#include "hosts/godot/language.h"
#include "hosts/quad.h"

namespace whorl::hosts::godot {

/// Gives a shader's GLSL the built-in names and the `main` of each stage. There is no vertex stage
/// if the item simply fills its viewport. Throws Failure.
Stages make_stages(Unit unit, const Header& header, const Item& item, Conventions conventions,
                   Reader& reader);

}  // namespace whorl::hosts::godot
