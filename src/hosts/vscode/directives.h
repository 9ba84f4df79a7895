#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/pass_graph.h"
#include "hosts/reader.h"

namespace whorl::hosts {

/// A name in quotes, and the line that has it.
struct NamedPath {
  std::string path;  ///< Without `file://`.
  glsl::Place place;
};

/// What `#iChannelN` lines say about one channel.
struct ChannelDirective {
  std::optional<NamedPath> source;
  Filter filter = Filter::linear;
  Wrap wrap = Wrap::repeat;
  bool is_cube = false;
};

struct UniformDirective {
  Parameter parameter;
  glsl::Place place;
};

struct Directives {
  std::map<std::string, ChannelDirective> channels;  ///< By the sampler's name.
  std::vector<UniformDirective> uniforms;
  std::optional<NamedPath> vertex;
  bool strict = false;  ///< It starts at `mainImage`, even if it has a `main`.
};

bool has_directives(const glsl::SourceFile& file);

/// Takes the previewer's lines out, leaving a declaration for each `#iUniform`.
void remove_directives(glsl::Tokens& tokens, Reader& reader);

/// Those of every file that the reader has opened. Throws Failure.
Directives read_directives(const Reader& reader);

}  // namespace whorl::hosts
