#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/pass_graph.h"
#include "hosts/reader.h"

namespace whorl::hosts {

/// A fragment shader and, if there is one, its vertex shader. Each has a `main`.
/// The vertex shader may read `whorl_corner`, which runs from 0 to 1 from the bottom left, and both
/// may read `whorl_size`, the size of what is drawn.
struct Stages {
  Unit fragment;
  std::optional<Unit> vertex;
};

/// The candidate's shader, with the vertex shader beside it. Throws Failure.
Stages read_stages(Unit fragment, const Setup& setup, Reader& reader);

/// How a host draws the rectangle that covers the frame.
struct Quad {
  std::vector<Builtin> fragment_builtins;
  std::vector<Builtin> vertex_builtins;
  /// Texture coordinates start at the top left, and positions are pixels from there. Otherwise they
  /// start at the bottom left, and positions run from -1 to 1.
  bool top_down = false;
  /// A vec4 in terms of `whorl_corner` for each attribute whose name does not tell its value.
  std::map<std::string_view, std::string_view> attributes;
  bool premultiplied = false;  ///< The shader's colour is multiplied by its alpha.
  /// GLSL for what is drawn, given the shader's result as `whorl_color` with straight alpha.
  std::string_view color = "whorl_color";
};

/// Compiles both stages. Varyings come from the vertex shader, and pixels outside the quad that it
/// places are discarded. Without one, their names decide their values. Throws Failure.
Pass make_quad_pass(Stages& stages, const Quad& quad, Reader& reader, PassGraph& graph);

}  // namespace whorl::hosts
