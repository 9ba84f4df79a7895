#pragma once

#include <string>
#include <string_view>

#include "hosts/quad.h"

namespace whorl::hosts {

/// Statements that give the vertex shader's attributes their values at `whorl_corner`.
std::string set_attributes(const Unit& vertex, const Quad& quad);

/// Whether gl_Position is worked out by doubling a value and shifting it, which is how a shader
/// turns a position from 0 to 1 into one from -1 to 1.
bool doubles_position(const glsl::Tokens& vertex);

}  // namespace whorl::hosts
