#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "convert/dialect.h"
#include "convert/effect.h"
#include "hosts/input.h"
#include "render/job.h"

namespace whorl::convert {

/// What the translations of one input's passes share: which passes become stages, and the effect's
/// textures and controls.
class Plan {
 public:
  /// `job` was made with make_texel_keeper. Throws Failure for what the target cannot do.
  Plan(const render::Job& given_job, const Dialect& given_dialect, Effect& given_effect,
       const hosts::LoadOptions& given_loading);

  /// The pass whose output `reader` finds in a buffer.
  [[nodiscard]] int writer_of(int buffer, int reader) const;
  /// Whether a pass is a function of the shaders that read it, and no stage.
  [[nodiscard]] bool is_inlined(int pass) const;
  /// Within the whole effect.
  [[nodiscard]] Rect rect_of(int scope) const;

  /// Whether a sampler's picture uses its mipmaps only while it is larger than the frame. The
  /// result may be drawn at any size, so its shader decides that.
  [[nodiscard]] bool spans_frame(int pass, std::size_t sampler) const;
  [[nodiscard]] Sampling sampling_of(int pass, std::size_t sampler) const;
  /// The texture that a sampler reads. Nothing for one that is computed in the shader.
  [[nodiscard]] std::optional<std::size_t> texture_of(int pass, std::size_t sampler) const;
  /// Whether the target leaves a texture's mipmaps to an atlas; see mipmaps.h.
  [[nodiscard]] bool takes_atlas(std::size_t texture) const;
  /// The texture that is its atlas, which is added if it is new.
  std::size_t atlas_of(std::size_t texture);
  /// Adds the control for a parameter if it is new. `about` stands in where the graph lists none.
  const Control& control(const Parameter& about, const Type& type, std::vector<double> numbers);
  /// A name for a uniform that is neither reserved nor a control's.
  std::string claim_name(std::string_view wanted, std::set<std::string>& taken) const;

  void tell(Severity severity, const std::string& message,
            std::optional<SourceLocation> location = {});

  const render::Job& job;
  const Dialect& dialect;
  Effect& effect;
  const hosts::LoadOptions& loading;
  std::vector<int> passes;              ///< For each stage.
  std::set<std::string> uniform_names;  ///< Those of the controls, and of all stages' samplers.
  std::deque<render::Graph> texture_graphs;  ///< Those of the built-in textures that are inlined.
  /// By texture, its atlas. A buffer has one for each stage that adds levels, and the last is
  /// whole.
  std::map<std::size_t, std::vector<std::size_t>> atlases;

 private:
  void check_pass(int pass) const;
  void add_stage(int pass);
  [[nodiscard]] Scaling scaling_of(int pass) const;
  void add_input(int pass, std::size_t sampler);
  [[nodiscard]] std::optional<Texture> describe_texture(int pass, std::size_t sampler);
  [[nodiscard]] std::string unique_texture_name(std::string_view wanted) const;

  std::map<int, std::size_t> textures_by_pass_;
  std::map<int, std::size_t> textures_by_source_;
  std::map<std::pair<int, std::size_t>, std::size_t> textures_by_sampler_;
};

/// Such as `@clouds`. Nothing for any other source.
std::optional<std::string> built_in_texture_of(const render::Source& source);

}  // namespace whorl::convert
