#pragma once

#include "graph/pass_graph.h"
#include "hosts/input.h"
#include "hosts/load.h"

namespace whorl::scene {

/// Reads a scene and all that it names. Each layer is drawn into a buffer of its own size, and one
/// pass blends them all. Throws Failure.
PassGraph load_scene(const hosts::Input& input, const hosts::LoadOptions& options);

}  // namespace whorl::scene
