#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/error.h"
#include "graph/pass_graph.h"
#include "graph/shown.h"
#include "ir/interface.h"

namespace whorl::render {

/// A pass graph, with what each of its shaders takes. Copies share the shaders.
class Graph : public PassGraph {
 public:
  /// Reads the interfaces, lists the parameters and applies the settings. Throws Failure.
  explicit Graph(PassGraph graph);

  [[nodiscard]] const ir::Interface& interface_of(const Pass& pass) const {
    return *interfaces_.at(pass.shader.get());
  }

  /// The passes, then the sound pass.
  [[nodiscard]] std::vector<const Pass*> all_passes() const;

  /// What the user calls a uniform or sampler of this pass.
  [[nodiscard]] std::string full_name(const Pass& pass, const std::string& name) const {
    return scopes[pass.scope].prefix + name;
  }

  /// Gives a value or a texture to all that has the name. Throws Failure if nothing has.
  void apply(const Setting& setting);
  [[nodiscard]] bool has_knob(const std::string& name) const;
  /// Whether a scene or the user has given the sampler with this full name its texture.
  [[nodiscard]] bool is_given(const std::string& sampler) const { return given_.contains(sampler); }
  /// Throws the Failure for a name that nothing has, with the nearest that something has.
  [[noreturn]] void fail_unknown(const Setting& setting) const;

  /// Adds a pass of Whorl's own at the end.
  void append(Pass pass);

  std::map<int, Shown> shown;  ///< By pass: what it draws instead of its colour.

  std::vector<Parameter> knobs;  ///< They are not among `parameters`, unless they are uniforms now.
  /// Reads the input again, with the knobs that these values name set. Empty if it has no knobs.
  std::function<Graph(const std::map<std::string, std::string>& values,
                      const std::atomic<bool>* cancel)>
      reread;

 private:
  std::vector<Pass*> writable_passes();
  void drop_bad_defaults(Pass& pass);
  void list_parameters();
  bool set_value(const std::string& name, const UniformValue& value);
  bool set_texture(const std::string& name, const TextureInput& input);

  std::map<const Shader*, std::shared_ptr<const ir::Interface>> interfaces_;
  std::set<std::string> given_;
};

/// Whether a uniform or sampler is the host wrapper's, and so hidden from the user.
inline bool is_internal(const std::string& name) { return name.starts_with("whorl_"); }

/// Runs `work`, and gives any fault in the shader its place in the user's file.
template <typename Work>
auto locating_faults(const Shader& shader, const Work& work) {
  try {
    return work();
  } catch (const ShaderFault& fault) {
    throw fault.located(shader.locate ? shader.locate(fault.line()) : std::nullopt);
  }
}

template <typename Work>
auto locating_faults(const Pass& pass, const Work& work) {
  return locating_faults(*pass.shader, work);
}

}  // namespace whorl::render
