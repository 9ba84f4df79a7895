#pragma once

#include <map>
#include <set>
#include <string>

#include "convert/plan.h"
#include "convert/sampling.h"

namespace whorl::convert {

/// Declares the uniforms of one stage's module in the target's own way, each when first needed.
class StageUniforms {
 public:
  StageUniforms(Plan& plan, Stage& stage, Module& module);

  /// One of engine_uniforms.
  Expr engine(std::string_view name);
  /// The size of the whole effect.
  Expr canvas();
  /// A parameter's uniform. Its type is Control::type, or else a float.
  Expr control(const Parameter& about, const Type& type, std::vector<double> numbers);
  /// Fills in the uniform, size, area, flip and actual sampling of a sampler that reads `texture`.
  void attach(SamplerPlan& sampler, const Variable& declared, std::size_t texture);
  /// Something that the target's own text declares.
  Expr external(std::string_view text, const Type& type);

  /// Lists in the stage those that the finished module reads.
  void finish();

 private:
  Variable* declare(const std::string& name, const Type& type);
  void describe(Variable& uniform, const Control& control) const;
  void attach_channel(SamplerPlan& sampler, const Variable& declared, std::size_t texture);

  Plan& plan_;
  Stage& stage_;
  Module& module_;
  std::map<std::string, Variable*, std::less<>> declared_;
  std::set<std::string> sampler_names_;
};

/// A control's numbers with commas between them, as floats or as its own type.
std::string numbers_text(const Control& control, bool as_floats = false);
/// Such as "[0, 4] turns from the rim to the centre".
std::string range_and_description(const Control& control);
/// As `--texture` spells them.
std::string name_of(Filter filter);
std::string name_of(Wrap wrap);

}  // namespace whorl::convert
