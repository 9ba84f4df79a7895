#pragma once

#include "hosts/load.h"
#include "render/graph.h"
#include "render/services.h"
#include "whorl/debug.h"

// The work behind whorl/debug.h. Every function throws Failure, and `cache` may be null.
namespace whorl::debug {

/// The services' back end is the CPU's, whose textures the interpreter reads.
Probe probe(const render::Graph& graph, const RenderOptions& render,
            const render::Services& services, const ProbeOptions& options);

render::Graph show(const render::Graph& graph, const ShowOptions& options,
                   const os::DiskCache* cache);

/// A graph that draws each pixel's count of operations in red.
render::Graph show_plain_cost(const render::Graph& graph, const std::optional<std::string>& pass,
                              const os::DiskCache* cache);

/// `costs` comes from show_plain_cost.
float highest_cost(const render::Graph& costs, const RenderOptions& render,
                   const render::Services& services, const StillTime& time);

}  // namespace whorl::debug
