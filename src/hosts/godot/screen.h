#pragma once

#include <vector>

#include "graph/pass_graph.h"
#include "hosts/godot/language.h"

// Godot blurs the screen texture's mipmaps, where other textures' are averaged. Here each level is
// drawn by a pass, and shaders read them all from one atlas.
namespace whorl::hosts::godot {

constexpr const char* screen_atlas_sampler = "whorl_screen_mipmaps";

/// Makes each read of a mipmapped screen sampler that may need a mipmap go through the atlas.
/// Returns whether there was one.
bool redirect_screen_reads(Unit& unit, const Header& header, Reader& reader);

/// The functions that those reads call.
void add_screen_functions(std::vector<Builtin>& built_ins, bool is_godot_3);

/// Adds the passes that blur the buffer `screen`, and returns the buffer with their atlas.
int add_screen_mipmaps(int screen, bool is_godot_3, PassGraph& graph, const LoadOptions& options);

}  // namespace whorl::hosts::godot
