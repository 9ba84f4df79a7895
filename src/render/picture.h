#pragma once

#include <optional>
#include <string>

#include "render/graph.h"
#include "render/services.h"

// Which of a program's textures is the picture that it filters. Hosts that have a name for that
// sampler say so; for the rest, the names of the samplers and of their files are the evidence.
namespace whorl::render {

/// The full name of the sampler that RenderOptions::image is for: the one that the host names, or
/// else one that lacks a texture, or else one that has only a default picture.
std::optional<std::string> find_picture_sampler(const Graph& graph);

/// The size of the texture of the sampler with this full name, if it lies over the whole frame.
std::optional<Size> texture_size(const Graph& graph, const OpenFiles& files,
                                 const std::string& sampler);

/// The size of the picture that is filtered. Noise, palettes and the like are passed over.
std::optional<Size> filtered_size(const Graph& graph, const OpenFiles& files);

}  // namespace whorl::render
