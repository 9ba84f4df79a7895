#pragma once

#include <memory>
#include <vector>

#include "graph/texture_input.h"
#include "hosts/godot/project.h"

namespace whorl::hosts::godot {

/// The texels of a noise, gradient or curve texture, or of an image that is stored as text. Null
/// for a resource of any other type, and for one that lacks its noise, gradient or image.
/// Throws Failure.
std::shared_ptr<const Texels> generate_texture(const Resource& texture, Project& project,
                                               std::vector<Diagnostic>& diagnostics);

}  // namespace whorl::hosts::godot
