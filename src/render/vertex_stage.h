#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "backend/backend.h"
#include "graph/pass_graph.h"
#include "ir/interface.h"

namespace whorl::render {

/// What a pass takes: its fragment shader's uniforms and samplers, and after them those of its
/// vertex shader. A name that both declare is listed twice. Throws Failure.
ir::Interface read_pass_interface(const Pass& pass);

/// A pass's vertex shader, compiled by the back end that draws the pass.
class VertexKernel {
 public:
  /// Takes the vertex shader's samplers off the end of `state`, which then suits the fragment
  /// shader. Throws Failure.
  VertexKernel(const Pass& pass, backend::KernelState& state, const backend::Backend& backend);

  /// Runs the vertex shader, and returns the draw for the fragment shader, whose uniforms are kept
  /// in `words`. `draw` has the uniforms and textures of both stages. Throws Failure.
  [[nodiscard]] backend::Draw run(backend::Draw draw, std::vector<std::uint32_t>& words) const;

  [[nodiscard]] const backend::Kernel& kernel() const { return *kernel_; }
  /// The vertex shader's part of a draw that has the uniforms and textures of both stages.
  [[nodiscard]] backend::Draw own_part(const backend::Draw& draw) const;

 private:
  VertexStage stage_;
  std::unique_ptr<backend::Kernel> kernel_;
  std::size_t fragment_words_ = 0;
  std::size_t fragment_samplers_ = 0;
  ir::Uniform outputs_;  ///< The fragment shader's uniform that takes them.
};

struct PassKernels {
  std::shared_ptr<const VertexKernel> vertex;  ///< Null if the pass has no vertex shader.
  std::shared_ptr<const backend::Kernel> fragment;
};

/// `state` has the samplers of both stages. The pass will draw about `pixels`. Throws Failure.
PassKernels compile_pass(const Pass& pass, backend::KernelState state, std::int64_t pixels,
                         const backend::Backend& backend);

}  // namespace whorl::render
