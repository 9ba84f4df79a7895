#include "ir/passes/order_factors.h"

#include <algorithm>
#include <set>
#include <utility>

#include "ir/passes/dead_code.h"
#include "ir/rewriter.h"
#include "ir/walk.h"

namespace whorl::ir {
namespace {

/// A trace is no reader, so that the probe sees the arithmetic of the render.
IdMap<Value, int> count_readers(const Module& module) {
  IdMap<Value, int> readers;
  for (const Function& function : module.functions) {
    for_each_statement(function.scope.body, [&](const Statement& statement) {
      if (std::holds_alternative<Trace>(statement)) return;
      for_each_operand(module, statement, [&](Value operand) { ++readers[operand]; });
    });
  }
  return readers;
}

std::set<Value> find_products_to_order(const Module& module) {
  const IdMap<Value, int> readers = count_readers(module);
  const Values& position = module[FunctionId::entry].parameters;
  std::set<Value> products;
  for (const Function& function : module.functions) {
    for_each<Compute>(function.scope.body, [&](const Compute& compute) {
      const Definition& outer = module[compute.value];
      const Definition& inner = module[outer.operands[0]];
      if (outer.op != Op::fmul || inner.op != Op::fmul) return;
      const auto [x, factor, unused] = inner.operands;
      // The scaled position is a host's varying, which a driver does not see as a product.
      if (module.constant_real(outer.operands[1]) && readers.at(outer.operands[0]) == 1 &&
          module.per_frame(factor) && !module.constant_real(factor) &&
          !std::ranges::contains(position, x)) {
        products.insert(compute.value);
      }
    });
  }
  return products;
}

class FactorOrderer : public Rewriter {
 public:
  FactorOrderer(Module& module, std::set<Value> products)
      : Rewriter(module), products_(std::move(products)) {}

 private:
  using Rewriter::rewrite;

  void rewrite(const Compute& compute) override {
    if (!products_.contains(compute.value)) return Rewriter::rewrite(compute);
    const Definition outer = module_[compute.value];
    const Definition inner = mapped(module_[outer.operands[0]]);
    const Value scaled = builder_.compute(Op::fmul, inner.operands[0], outer.operands[1]);
    bind(compute.value, builder_.compute(Op::fmul, scaled, inner.operands[1]));
  }

  std::set<Value> products_;
};

}  // namespace

void order_factors(Module& module) {
  std::set<Value> products = find_products_to_order(module);
  if (products.empty()) return;
  FactorOrderer(module, std::move(products)).run();
  remove_dead_code(module);
}

}  // namespace whorl::ir
