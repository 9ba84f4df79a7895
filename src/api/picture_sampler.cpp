#include <algorithm>

#include "api/program_state.h"
#include "whorl/program.h"

namespace whorl {
namespace {

bool lacks_texture(const render::Graph& graph, const std::string& name) {
  return std::ranges::any_of(graph.passes, [&](const Pass& pass) {
    return std::ranges::any_of(graph.interface_of(pass).samplers, [&](const ir::Sampler& sampler) {
      if (!sampler.used || graph.full_name(pass, sampler.name) != name) return false;
      const auto input = pass.textures.find(sampler.name);
      return input == pass.textures.end() ||
             std::holds_alternative<MissingMedia>(input->second.source);
    });
  });
}

}  // namespace

std::optional<std::string> Program::picture_sampler() const {
  std::optional<std::string> unbound;
  for (const Parameter& parameter : parameters()) {
    if (parameter.type != "sampler2D") continue;
    if (std::ranges::count(filtered_samplers, parameter.name) > 0) return parameter.name;
    if (!unbound && lacks_texture(state_->graph, parameter.name)) unbound = parameter.name;
  }
  return unbound;
}

}  // namespace whorl
