#pragma once

#include "hosts/godot/project.h"

namespace whorl::hosts::godot {

/// The source of a shader resource, at the lines that it has in its file. Throws Failure.
Input shader_source(const Resource& shader, const Project& project);

/// The source of a material's shader, if it has one. Throws Failure.
std::optional<Input> shader_of(const Resource& material, Project& project);

}  // namespace whorl::hosts::godot
