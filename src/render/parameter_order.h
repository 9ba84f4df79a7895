#pragma once

#include <vector>

#include "render/graph.h"

namespace whorl::render {

/// Puts the parameters in the order in which the shaders declare them, whatever order they are used
/// in. Those that a host declares follow a shader's own, and numbered samplers go by their numbers.
void order_parameters(const Graph& graph, std::vector<Parameter>& parameters);

}  // namespace whorl::render
