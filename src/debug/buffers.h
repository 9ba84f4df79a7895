#pragma once

#include <string>
#include <vector>

#include "hosts/load.h"
#include "render/graph.h"
#include "whorl/debug.h"

namespace whorl::debug {

/// See whorl::buffer_names. They are in drawing order.
std::vector<std::string> buffer_names(const render::Graph& graph);

/// A graph that draws the buffer `options.pass`, stretched over the frame. Throws Failure.
render::Graph show_buffer(render::Graph graph, const ShowOptions& options,
                          const os::DiskCache* cache);

}  // namespace whorl::debug
