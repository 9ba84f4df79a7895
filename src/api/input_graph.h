#pragma once

#include <functional>
#include <memory>

#include "hosts/load.h"
#include "render/graph.h"

namespace whorl::api {

/// Reads one input. It may be kept and called later, so it owns all that it needs.
using ReadInput = std::function<PassGraph(const hosts::LoadOptions&)>;

/// The input's graph, with the knobs that its scenes set. If it has knobs, it can be read again
/// with other values, from the same texts. `cache` is that of `options`. Throws Failure.
render::Graph read_graph(const ReadInput& read, const hosts::LoadOptions& options,
                         std::shared_ptr<const os::DiskCache> cache);

}  // namespace whorl::api
