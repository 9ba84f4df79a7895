#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "render/graph.h"
#include "render/scopes.h"

namespace whorl::render {

ValueShape shape_of(const ir::Uniform& uniform);

/// What uniforms may say about the texture bound to a sampler.
struct TextureFacts {
  std::array<double, 3> size = {};
  double seconds = 0;
};

/// Evaluates a graph's uniforms and buffer sizes, moment by moment.
class Values {
 public:
  using Options = Scopes::Options;

  /// `graph` must outlive this. Throws Failure for a value that cannot be read.
  Values(const Graph& graph, const Options& options);

  /// Gives a new value to all that has the name, and returns whether anything has. Throws Failure,
  /// and then nothing has changed.
  bool set(const std::string& name, const NewValue& value);

  /// The numbers that the name had when it was last evaluated.
  [[nodiscard]] std::vector<double> get(const std::string& name) const;

  /// Call it before the functions below, and for each new moment.
  void begin(const Moment& moment) { scopes_.begin(moment); }

  [[nodiscard]] const Scopes& scopes() const { return scopes_; }

  /// The size that the target of this pass has now. Throws Failure past the limit.
  Size target_size(int pass);

  /// The pass's uniforms, as its interface lays them out. `textures` has one for each sampler.
  std::span<const std::uint32_t> words(int pass, Size target, int face,
                                       std::span<const TextureFacts> textures);

  /// What any of the values follows.
  [[nodiscard]] Dependence dependence() const;
  /// Whether one of the shaders' own uniforms gives the resolution.
  [[nodiscard]] bool gives_resolution() const;
  /// The full name of each of the scenes' own parameters, and how many numbers it has.
  [[nodiscard]] std::vector<std::pair<std::string, int>> variable_counts() const;
  /// The names of the uniforms that this pass reads and that nothing gives a value.
  [[nodiscard]] std::vector<std::string> unset(int pass) const;

 private:
  struct Slot {
    const ir::Uniform* uniform = nullptr;
    const UniformSource* source = nullptr;
    std::optional<Value> value;
    std::vector<int> samplers;  ///< Those that `source` names; -1 for one that is not declared.
    double first = 0;           ///< Its first number, for a buffer's size to use.
  };
  struct PassValues {
    Builtins builtins;
    std::vector<Slot> slots;
    std::vector<Slot*> changing;  ///< Those that are evaluated for each draw.
    std::vector<std::uint32_t> words;
    std::optional<Value> size;  ///< Unset where it is the canvas's.
  };
  /// All that one name stands for: a scene's parameter, or else uniforms.
  struct Named {
    std::optional<Scopes::VariableIndex> variable;
    std::vector<std::pair<PassValues*, Slot*>> uniforms;
  };

  void add_pass(const Pass& pass);
  void add_size(const Pass& pass, PassValues& values);
  static void write_or_list(PassValues& values, Slot& slot);
  void write_facts(const Pass& pass, const Slot& slot, std::span<const TextureFacts> textures,
                   std::span<std::uint32_t> words) const;

  const Graph& graph_;
  Scopes scopes_;
  std::deque<PassValues> passes_;
  std::unordered_map<std::string, Named> names_;
};

}  // namespace whorl::render
