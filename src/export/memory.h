#pragma once

#include "export/plan.h"
#include "render/graph.h"
#include "render/services.h"
#include "whorl/memory.h"

namespace whorl::exporting {

/// See whorl::export_to_memory. Throws Failure.
void export_to_memory(const render::Graph& graph, const Provenance& provenance,
                      const RenderOptions& render, const render::Services& services,
                      ExportOptions options, const FrameMemory& memory);

/// Draws the frames of a plan that has Request::memory. Throws Failure.
void write_to_memory(const Plan& plan, render::Player& player);

}  // namespace whorl::exporting
