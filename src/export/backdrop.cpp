#include "export/backdrop.h"

#include <fmt/core.h>

namespace whorl::exporting {

render::Graph with_backdrop(render::Graph graph, const std::optional<Color>& background) {
  if (!graph.takes_backdrop || !background || background->alpha < 1) return graph;
  const UniformValue color = {.expression = fmt::format("{}, {}, {}, 1", background->red,
                                                        background->green, background->blue),
                              .from_host = true};
  for (Pass& pass : graph.passes) {
    if (pass.values.contains(backdrop_uniform)) pass.values[backdrop_uniform] = color;
  }
  return graph;
}

}  // namespace whorl::exporting
