#include "backend/gpu/emit/lower.h"

#include "backend/gpu/emit/lookups.h"
#include "backend/gpu/emit/merge_tails.h"
#include "ir/math_library.h"
#include "ir/optimise.h"
#include "ir/rewriter.h"

namespace whorl::gpu {

namespace {

/// GLSL's conversions are undefined out of range, and drivers' own arcsines are rough. The other
/// formulas of the math library need a true fma and no reassociation, which GLSL does not promise.
bool is_spelt_out(ir::Op op) {
  return op == ir::Op::to_int || op == ir::Op::to_uint || op == ir::Op::asin || op == ir::Op::acos;
}

class Lowering : public ir::Rewriter {
 public:
  Lowering(ir::Module& module, const ir::Interface& interface, ir::SamplerStates samplers)
      : Rewriter(module), interface_(interface), samplers_(samplers) {
    rewrite_per_frame_values();
  }

 private:
  using Rewriter::rewrite;

  void rewrite(const ir::Compute& compute) override {
    const ir::Definition definition = mapped(module_[compute.value]);
    bind(compute.value,
         is_spelt_out(definition.op) ? expand_builtin(builder_, definition) : rebuilt(definition));
  }

  void rewrite(const ir::Sample& sample) override {
    bind(sample.results, lower_sample(builder_, mapped(sample.request), interface_, samplers_));
  }

  const ir::Interface& interface_;
  ir::SamplerStates samplers_;
};

}  // namespace

void lower(ir::Module& module, const ir::Interface& interface, ir::SamplerStates samplers) {
  Lowering(module, interface, samplers).run();
  tidy(module);
  merge_tails(module);
}

}  // namespace whorl::gpu
