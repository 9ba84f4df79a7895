#pragma once

#include "render/graph.h"
#include "render/services.h"
#include "whorl/export.h"

namespace whorl::exporting {

/// See whorl::export_frames. Throws Failure.
void export_frames(const render::Graph& graph, const RenderOptions& render,
                   const render::Services& services, const ExportOptions& options);

}  // namespace whorl::exporting
