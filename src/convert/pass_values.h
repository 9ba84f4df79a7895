#pragma once

#include <functional>
#include <map>
#include <string>

#include "convert/formula.h"
#include "convert/stage_uniforms.h"
#include "render/scopes.h"

namespace whorl::convert {

/// One of Whorl's passes, on its way into a stage's module.
struct PassContext {
  Plan& plan;
  StageUniforms& uniforms;
  Module& module;
  const render::Graph& graph;  ///< The job's, or a built-in texture's.
  int index = 0;
  Expr size;                 ///< Of what it draws.
  std::optional<Expr> face;  ///< Of the cube that it draws.

  [[nodiscard]] const Pass& pass() const { return graph.passes[index]; }
  [[nodiscard]] bool is_of_job() const { return &graph == &plan.job.graph; }
};

/// The top left corner and the size of a scope's canvas, in pixels.
Expr corner_of_scope(const PassContext& context, int scope);
Expr size_of_scope(const PassContext& context, int scope);

/// Gives the code for what the renderer would put in each of a pass's uniforms.
class PassValues {
 public:
  /// `size_of` gives a sampler's width, height and depth. `owner` is the pass's entry point.
  PassValues(const PassContext& context, Function* owner,
             std::function<Expr(const std::string& sampler)> size_of);

  /// `name` is as OpenGL names a uniform, or a part of one.
  Expr value_of(const std::string& name, const Type& type);

 private:
  std::vector<Expr> components_of(const std::string& name, const UniformSource& source,
                                  const Type& type);
  std::vector<Expr> origin_of(int scope);
  /// `own` is the scope whose time the value sees, and `size` what it takes for `width` and
  /// `height`.
  FormulaScope formula_scope(const UniformValue& value, int own, const Expr& size,
                             std::size_t count = SIZE_MAX);
  Expr built_in(const std::string& name, int scope, const Expr& size);
  Expr progress(int scope);
  [[nodiscard]] double start_of(int scope) const;
  std::vector<Expr> scene_variable(int scope, std::size_t index);

  const PassContext& context_;
  Function* owner_;
  std::function<Expr(const std::string&)> size_of_;
  render::Scopes scopes_;
  std::map<std::pair<int, std::size_t>, std::vector<Expr>> variables_;
  std::ptrdiff_t added_globals_ = 0;
};

}  // namespace whorl::convert
