#pragma once

#include <string>

#include "graph/pass_graph.h"

namespace whorl::scene {

/// Moves all of `inner` into `outer`, as a layer with this name and placement in the outermost
/// canvas. Its last pass becomes the last of `outer`, still without a target. Returns the layer's
/// scope.
int embed(PassGraph& outer, PassGraph inner, const std::string& name, const Placement& placement);

}  // namespace whorl::scene
