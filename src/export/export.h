#pragma once

#include <string_view>

#include "export/plan.h"
#include "render/graph.h"
#include "render/services.h"
#include "whorl/export.h"

namespace whorl::exporting {

/// In an output's name, it stands for that of the picture being filtered, without its ending.
constexpr std::string_view name_placeholder = "{name}";

/// The rate of a strip or of numbered frames, which have none of their own.
double untimed_fps(const Timing& timing, const Declarations& declared);

/// See whorl::export_frames. Throws Failure.
void export_frames(const render::Graph& graph, const Provenance& provenance,
                   const RenderOptions& render, const render::Services& services,
                   const ExportOptions& options);

/// The same for a request whose image, if it has one, is not a folder.
/// Returns the size of what it wrote, as `report_size` does.
std::int64_t export_one(const render::Graph& graph, const Request& request,
                        const render::Services& services);

}  // namespace whorl::exporting
