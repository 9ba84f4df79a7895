#include "scene/embed.h"

#include <algorithm>
#include <utility>

namespace whorl::scene {
namespace {

/// Renumbers what one graph refers to, for its place within another.
struct Shift {
  int scopes = 0;
  int buffers = 0;

  void operator()(UniformValue& value) const { value.scope += scopes; }
  void operator()(CanvasOrigin& origin) const { origin.scope += scopes; }
  void operator()(LayerOpacity& opacity) const { opacity.scope += scopes; }
  void operator()(TextureSizes& /*sizes*/) const {}
  void operator()(TextureTimes& /*times*/) const {}

  void operator()(TextureInput& input) const {
    if (auto* output = std::get_if<BufferOutput>(&input.source)) output->buffer += buffers;
  }

  void operator()(Pass& pass) const {
    pass.scope += scopes;
    if (pass.target) *pass.target += buffers;
    for (auto& [name, source] : pass.values) std::visit(*this, source);
    for (auto& [name, input] : pass.textures) (*this)(input);
  }
};

bool is_same(const Diagnostic& a, const Diagnostic& b) {
  return a.message == b.message && a.location == b.location;
}

}  // namespace

int embed(PassGraph& outer, PassGraph inner, const std::string& name, const Placement& placement) {
  const Shift shift = {static_cast<int>(outer.scopes.size()),
                       static_cast<int>(outer.buffers.size())};
  const std::string prefix = name + ".";
  for (Scope& scope : inner.scopes) {
    scope.prefix.insert(0, prefix);
    scope.parent += shift.scopes;
    for (SceneVariable& variable : scope.variables) shift(variable.declared);
    outer.scopes.push_back(std::move(scope));
  }
  outer.scopes[shift.scopes].parent = 0;
  outer.scopes[shift.scopes].placement = placement;
  outer.scopes[shift.scopes].picture_sampler = inner.picture_sampler;

  std::ranges::move(inner.buffers, std::back_inserter(outer.buffers));
  for (Pass& pass : inner.passes) {
    shift(pass);
    outer.passes.push_back(std::move(pass));
  }
  if (inner.sound && !outer.sound) shift(outer.sound.emplace(std::move(*inner.sound)));
  for (Setting& setting : inner.settings) {
    setting.name.insert(0, prefix);
    std::visit(shift, setting.value);
    outer.settings.push_back(std::move(setting));
  }
  for (Parameter& parameter : inner.parameters) {
    parameter.name.insert(0, prefix);
    outer.parameters.push_back(std::move(parameter));
  }
  for (Diagnostic& diagnostic : inner.diagnostics) {
    const auto repeats = [&](const Diagnostic& other) { return is_same(diagnostic, other); };
    if (std::ranges::none_of(outer.diagnostics, repeats)) {
      outer.diagnostics.push_back(std::move(diagnostic));
    }
  }
  return shift.scopes;
}

}  // namespace whorl::scene
