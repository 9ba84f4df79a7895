#pragma once

#include <span>
#include <string>

#include "hosts/varyings.h"

// The GLSL that carries varyings from one stage to the other, in the layout that VertexStage
// describes. Both functions take the same varyings in the same order, as their own stage declares
// them.
namespace whorl::hosts {

/// Statements that write the vertex's output number `whorl_slot` to `whorl_output`.
std::string write_vertex_outputs(std::span<const Varying> varyings);

/// The declaration of the uniform that holds the vertices' outputs.
std::string declare_vertex_outputs(std::span<const Varying> varyings);

/// Statements that discard a pixel outside the quad, and otherwise set its varyings.
std::string interpolate_varyings(std::span<const Varying> varyings);

}  // namespace whorl::hosts
