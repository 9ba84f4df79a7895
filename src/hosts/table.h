#pragma once

#include <string_view>
#include <vector>

#include "hosts/host.h"
#include "hosts/quad.h"

// Most hosts draw a shader with its own `main` on one quad, and differ only in what a table can
// say.
namespace whorl::hosts {

struct HostUniform {
  std::string_view name;
  std::string value;      ///< As in UniformValue.
  std::string_view type;  ///< If this is set, the shader need not declare the uniform.
};

struct HostTable {
  Setup setup;
  Quad quad;
  /// Of two with one name, the first holds. Uniforms with other names get what usual_uniforms.h
  /// gives.
  std::vector<HostUniform> uniforms;
  TextureDefaults textures;
  /// The first of these that the shader uses takes the picture.
  std::vector<std::string_view> picture_samplers;
  /// The sampler that reads the frame before, as `plain_name` spells it. In bytes, that frame is a
  /// copy of the window. In floats, it is what the shader wrote, with its alpha.
  std::vector<std::string_view> previous_frame_samplers;
  BufferFormat previous_frame_format = BufferFormat::rgba8;
  Filter previous_frame_filter = Filter::nearest;
  bool opaque = false;  ///< The host's window ignores alpha.
};

/// Makes a graph of one pass, with its feedback. Throws Failure.
void load_table(const HostTable& table, Candidate& candidate, PassGraph& graph);

/// The two steps of `load_table`, for a host that has more to do. `finish_table` takes the last
/// pass of `graph` for the picture.
Pass make_table_pass(const HostTable& table, Stages& stages, Reader& reader, PassGraph& graph);
void finish_table(const HostTable& table, const Unit& fragment, const Reader& reader,
                  PassGraph& graph);

Vocabulary vocabulary_of(const HostTable& table);

/// Whether the shader declares a sampler2D with this name, and uses it.
bool reads_sampler(const Unit& unit, std::string_view name);

/// What any page that draws with WebGL may be expected to give. Its relatives start from this.
HostTable webgl_table();

}  // namespace whorl::hosts
