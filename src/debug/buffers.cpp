#include "debug/buffers.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/nearest_name.h"
#include "hosts/copy_passes.h"

namespace whorl::debug {
namespace {

struct NamedBuffer {
  std::string name;
  int index = 0;
};

/// Whorl's own working copies are left out.
std::vector<NamedBuffer> named_buffers(const render::Graph& graph) {
  std::vector<NamedBuffer> all;
  for (const Pass& pass : graph.passes) {
    if (!pass.target || graph.buffers[*pass.target].kind != TextureKind::flat) continue;
    const std::string& own = graph.buffers[*pass.target].name;
    const std::string& prefix = graph.scopes[pass.scope].prefix;
    // The buffer of a layer, or a scene's buffer, has the name of the scope that draws it.
    const std::size_t at = ("." + prefix).find("." + own + ".");
    if (at == std::string::npos && !pass.shader->locate) continue;
    const std::string name = prefix.substr(0, at) + own;
    const auto earlier = std::ranges::find(all, name, &NamedBuffer::name);
    // A buffer with a blend is drawn in two steps, of which the second is what others read.
    (earlier != all.end() ? *earlier : all.emplace_back()) = NamedBuffer{name, *pass.target};
  }
  return all;
}

/// Shadertoy's "Buffer A" is also `BufferA`.
std::string without_spaces(std::string name) {
  std::erase(name, ' ');
  return name;
}

int find_buffer(const render::Graph& graph, const std::optional<std::string>& wanted) {
  const std::vector<NamedBuffer> all = named_buffers(graph);
  if (all.empty()) throw Failure(Code::invalid_option, "this input has no buffer to show");
  if (!wanted) return all.back().index;
  auto found = std::ranges::find(all, *wanted, &NamedBuffer::name);
  if (found == all.end()) {
    found = std::ranges::find(all, *wanted,
                              [](const NamedBuffer& one) { return without_spaces(one.name); });
  }
  if (found != all.end()) return found->index;
  throw Failure(Code::unknown_name, fmt::format("there is no buffer or layer '{}'{}", *wanted,
                                                suggestion(*wanted, buffer_names(graph))));
}

/// Only a layer's alpha is transparency; in other buffers it is one more number.
Pass buffer_pass(int buffer, bool keeps_alpha, ShowRange range, const os::DiskCache* cache) {
  Pass pass = hosts::own_pass("buffer", R"(
uniform sampler2D whorl_source;
uniform vec2 whorl_canvas;
uniform vec2 whorl_range;
uniform bool whorl_keeps_alpha;
void main() {
  vec4 texel = texture(whorl_source, gl_FragCoord.xy / whorl_canvas);
  result.rgb = (texel.rgb - whorl_range.x) / (whorl_range.y - whorl_range.x);
  result.a = whorl_keeps_alpha ? texel.a : 1.0;
})",
                              {.cache = cache});
  pass.values["whorl_canvas"] = hosts::own_value("width, height");
  pass.values["whorl_range"] = hosts::own_value(fmt::format("{}, {}", range.low, range.high));
  pass.values["whorl_keeps_alpha"] = hosts::own_value(keeps_alpha ? "1" : "0");
  pass.textures["whorl_source"] = hosts::exact_texels(buffer);
  return pass;
}

}  // namespace

std::vector<std::string> buffer_names(const render::Graph& graph) {
  std::vector<std::string> names;
  for (NamedBuffer& buffer : named_buffers(graph)) names.push_back(std::move(buffer.name));
  return names;
}

render::Graph show_buffer(render::Graph graph, const ShowOptions& options,
                          const os::DiskCache* cache) {
  const int buffer = find_buffer(graph, options.pass);
  // Nothing reads what was the picture, so it is never drawn.
  if (!graph.passes.back().target) {
    graph.passes.back().target = static_cast<int>(graph.buffers.size());
    graph.buffers.push_back({.name = "picture", .format = BufferFormat::picture});
  }
  const bool is_layer = graph.buffers[buffer].format == BufferFormat::picture;
  graph.append(buffer_pass(buffer, is_layer, options.range, cache));
  graph.opaque = !is_layer;
  if (graph.reread) {
    graph.reread = [reread = std::move(graph.reread), options, cache](const auto& values,
                                                                      const auto* cancel) {
      return show_buffer(reread(values, cancel), options, cache);
    };
  }
  return graph;
}

}  // namespace whorl::debug
