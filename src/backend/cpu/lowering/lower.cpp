#include "backend/cpu/lowering/lower.h"

#include "backend/cpu/lowering/division.h"
#include "backend/cpu/lowering/loose_extremes.h"
#include "backend/cpu/lowering/sampling.h"
#include "ir/math_library.h"
#include "ir/optimise.h"
#include "ir/passes/canonical_nan.h"
#include "ir/passes/dead_code.h"
#include "ir/passes/hoist.h"
#include "ir/passes/tabulate.h"
#include "ir/rewriter.h"
#include "ir/terms.h"

namespace whorl::cpu {

namespace {

/// NaN becomes 0. Beside 2^23, the nearest whole number is in a float's low bits.
ir::Int packed_bytes(ir::Builder& builder, std::span<const ir::Value> colour) {
  std::array<ir::Int, 4> bytes;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = as_int(fma(ir::clamp({builder, colour[i]}, 0.0F, 1.0F), 255.0F, 0x1p23F));
  }
  return ((bytes[0] & 0xff) | (bytes[1] << 8)) | ((bytes[2] << 16) | (bytes[3] << 24));
}

class Lowering : public ir::Rewriter {
 public:
  Lowering(ir::Module& module, const ir::Interface& interface, const KernelOptions& options)
      : Rewriter(module), interface_(interface), options_(options) {
    if (options.isa == Isa::avx512) loose_ = find_loose_extremes(module);
    rewrite_per_frame_values();
  }

 private:
  using Rewriter::rewrite;

  void rewrite(const ir::Compute& compute) override {
    const ir::Definition definition = mapped(module_[compute.value]);
    if (loose_.at(compute.value) && needs_nan_test(module_, definition)) {
      const ir::Op op = definition.op == ir::Op::fmin ? ir::Op::min_number : ir::Op::max_number;
      bind(compute.value, builder_.compute(op, definition.operands[0], definition.operands[1]));
    } else if (is_builtin(definition.op)) {
      bind(compute.value, expand_builtin(builder_, definition));
    } else if (const auto quotient = quick_quotient(definition)) {
      bind(compute.value, *quotient);
    } else {
      bind(compute.value, rebuilt(definition));
    }
  }

  std::optional<ir::Value> quick_quotient(const ir::Definition& definition) {
    const auto [x, divisor, unused] = definition.operands;
    const auto known = module_.constant_real(divisor);
    if (definition.op != ir::Op::fdiv || !known || module_.per_frame(x)) return std::nullopt;
    const auto reciprocal = split_reciprocal(*known);
    if (!reciprocal) return std::nullopt;
    return fma({builder_, x}, reciprocal->high, ir::Real(builder_, x) * reciprocal->low).value;
  }

  void rewrite(const ir::Sample& sample) override {
    bind(sample.results, lower_sample(builder_, mapped(sample.request), interface_, options_));
  }

  const ir::Interface& interface_;
  const KernelOptions& options_;
  ir::IdMap<ir::Value, bool> loose_;
};

void convert_colour(ir::Module& module, const KernelOptions& options) {
  ir::Builder builder(module);
  const bool packs = options.target == TexelFormat::rgba8;
  std::vector<ir::Type> types(packs ? 1 : 4, ir::Type::integer);
  if (options.keep_discarded) types.push_back(ir::Type::boolean);
  if (options.watches_nan) types.push_back(ir::Type::boolean);
  ir::Scope& old = module.functions[0].scope;
  ir::Scope converted = builder.function_body(types, [&](ir::Label exit) {
    const ir::Bool discarded(builder, old.results.back());
    ir::Values words = {packed_bytes(builder, old.results).value};
    if (!packs) words = {old.results.begin(), old.results.end() - 1};
    for (ir::Value& word : words) {
      if (!packs) word = builder.compute(ir::Op::as_integer, word);
      if (!options.keep_discarded) word = pick(discarded, 0, ir::Int(builder, word)).value;
    }
    if (options.keep_discarded) words.push_back(discarded.value);
    if (options.watches_nan) {
      const auto nan = [&](int channel) { return is_nan(ir::Real(builder, old.results[channel])); };
      words.push_back((((nan(0) | nan(1)) | (nan(2) | nan(3))) & !discarded).value);
    }
    builder.jump(exit, std::move(words));
  });
  converted.body.insert(converted.body.begin(), std::move(old));
  old = std::move(converted);
}

}  // namespace

void lower(ir::Module& module, const ir::Interface& interface, const KernelOptions& options) {
  // Lowering reads the bits of floats too, but never so that a NaN's pattern shows.
  canonicalise_nans(module, options.target == TexelFormat::rgba32f);
  convert_colour(module, options);
  Lowering(module, interface, options).run();
  remove_dead_code(module);
  tabulate_loops(module);
  hoist_invariants(module);
  tidy(module);
}

}  // namespace whorl::cpu
