#pragma once

#include <optional>

#include "render/graph.h"
#include "whorl/color.h"

namespace whorl::exporting {

/// The graph, with an opaque background given to a host that blends with it itself.
render::Graph with_backdrop(render::Graph graph, const std::optional<Color>& background);

}  // namespace whorl::exporting
