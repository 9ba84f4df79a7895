#pragma once

#include <filesystem>
#include <vector>

#include "export/plan.h"
#include "render/graph.h"
#include "render/services.h"

namespace whorl::exporting {

/// A game's folders also hold notes, scripts and the engine's import settings, which are no faults.
bool has_media_ending(const std::filesystem::path& file);

/// The pictures, clips and sheets that lie directly in a folder, by name. A sheet is listed as its
/// JSON, and not as its picture too. None if it is no folder.
std::vector<std::filesystem::path> list_media(const std::filesystem::path& folder);

/// Exports each of those in the folder that is `request`'s image, several at a time, with code that
/// is generated once. It goes on past a file that fails, and at the end throws one Failure for all.
void export_folder(const render::Graph& graph, const Request& request,
                   const render::Services& services);

}  // namespace whorl::exporting
