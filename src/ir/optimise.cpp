#include "ir/optimise.h"

#include "ir/passes/dead_code.h"
#include "ir/passes/inline.h"
#include "ir/passes/order_factors.h"
#include "ir/passes/promote.h"
#include "ir/passes/unroll.h"
#include "ir/rewriter.h"

namespace whorl::ir {
namespace {

/// Each round unrolls one level of nested loops.
constexpr int unroll_rounds = 3;

void promote(Module& module) {
  promote_variables(module);
  remove_dead_code(module);
}

}  // namespace

void tidy(Module& module) {
  Rewriter(module).run();
  remove_dead_code(module);
}

void optimise_keeping_loops(Module& module) {
  promote(module);
  // Only now can it be seen which arrays hold nothing but per-frame values.
  promote(module);
  inline_calls(module);
  remove_dead_code(module);
  promote(module);
}

void optimise(Module& module) {
  optimise_keeping_loops(module);
  for (int round = 0; round < unroll_rounds; ++round) {
    const bool unrolled = unroll_loops(module);
    remove_dead_code(module);
    if (!unrolled) break;
    promote(module);
  }
  order_factors(module);
}

}  // namespace whorl::ir
