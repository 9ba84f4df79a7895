#pragma once

#include <string_view>
#include <vector>

#include "graph/pass_graph.h"
#include "hosts/input.h"

namespace whorl::hosts {

/// A saved Shadertoy, as its API or its export button writes it. Throws Failure.
void load_shadertoy_json(const Input& input, const LoadOptions& options, PassGraph& graph);

/// See shadertoy_tabs. Throws Failure.
std::vector<SavedTab> find_saved_tabs(std::string_view json);

}  // namespace whorl::hosts
