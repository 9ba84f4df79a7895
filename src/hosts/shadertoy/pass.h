#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "graph/pass_graph.h"
#include "hosts/table.h"

// One of Shadertoy's tabs as a pass. Other hosts that call `mainImage` use this too.
namespace whorl::hosts {

enum class ShadertoyTab : std::uint8_t { image, buffer, cubemap, sound };

using ChannelKinds = std::array<TextureKind, 4>;

Setup shadertoy_setup();

std::vector<HostUniform> shadertoy_uniforms();
/// The samplers, and the arrays that describe them.
std::vector<Builtin> shadertoy_channels(const ChannelKinds& channels);

Vocabulary shadertoy_vocabulary();

/// Whether the shader starts at `mainImage`: it has that name, and no `main`.
bool starts_at_main_image(Candidate& candidate, const Setup& setup = shadertoy_setup());

/// Adds a `main` that calls `mainImage`, for a host that draws it on a quad. Throws Failure.
void call_main_image(Unit& unit, const Setup& setup, Reader& reader);

/// Compiles one tab, whose code the reader holds and `unit` is. Throws Failure.
Pass make_shadertoy_pass(Reader& reader, Unit unit, ShadertoyTab tab, const ChannelKinds& channels,
                         PassGraph& graph);

}  // namespace whorl::hosts
