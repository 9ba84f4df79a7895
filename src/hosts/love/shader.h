#pragma once

#include "graph/pass_graph.h"
#include "hosts/quad.h"
#include "hosts/vocabulary.h"

namespace whorl::hosts::love {

/// The sampler of what is being drawn, which `effect` gets as its second argument.
constexpr const char* main_texture = "MainTex";

/// Whether the file has the start of a pixel shader's entry point, or of a vertex shader's.
bool has_pixel_entry(const glsl::Tokens& tokens);
bool has_vertex_entry(const glsl::Tokens& tokens);

/// Gives the reader's shader, and any separate vertex shader, LÖVE's names and a `main` each.
/// Throws Failure.
Stages make_stages(Reader& reader, const glsl::SourceFile* vertex_file);

/// Compiles them, to draw an image over the whole of a canvas. Throws Failure.
Pass make_shader_pass(Stages& stages, Reader& reader, PassGraph& graph);

Vocabulary vocabulary();

}  // namespace whorl::hosts::love
