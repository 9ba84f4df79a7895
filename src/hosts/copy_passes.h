#pragma once

#include <string>
#include <string_view>

#include "graph/pass_graph.h"
#include "hosts/load.h"

// Passes that Whorl writes itself. Work on whole pictures is a shader, so every back end runs it.
namespace whorl::hosts {

/// `body` is GLSL ES 3.00 that writes `result`. It may call `straight`, which undoes
/// premultiplication.
Pass own_pass(const std::string& name, std::string_view body, const LoadOptions& options);

/// Takes the place of a pass with errors, while those of other passes are looked for.
Pass blank_pass(const LoadOptions& options);

/// The value of a uniform that is not the user's to set.
UniformValue own_value(std::string expression);

/// A buffer as `texelFetch` reads it.
TextureInput exact_texels(int buffer);

/// Copies a buffer upside down, for a host whose textures start at the top.
Pass flip_pass(int buffer, const LoadOptions& options);

/// Copies a buffer into another of its size.
Pass copy_pass(int buffer, const LoadOptions& options);

/// Shows a buffer of the frame's size, with alpha 1.
Pass opaque_pass(int buffer, const LoadOptions& options);

/// If the last pass draws into a buffer, adds one that shows that buffer.
void present_last_buffer(PassGraph& graph, const LoadOptions& options);

}  // namespace whorl::hosts
