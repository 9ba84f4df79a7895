#pragma once

#include <string>

#include "graph/pass_graph.h"
#include "hosts/reader.h"

namespace whorl::hosts {

/// Compiles a finished unit, with the defaults in its comments and the values of the wrapper's own
/// uniforms. `graph` gets its parameters and notes. Throws Failure.
Pass make_pass(const Unit& unit, const Reader& reader, PassGraph& graph);

/// Gives a uniform the host's value, unless its comment has given it a default.
void offer(Pass& pass, std::string_view uniform, std::string expression);

/// Tells the user that a sampler is bound to Silence, and so takes the soundtrack.
void note_sound_input(PassGraph& graph);

/// For a picture whose alpha is written as 1. The pixels that `unit` discards are black.
void mark_opaque(const Unit& unit, PassGraph& graph);

}  // namespace whorl::hosts
