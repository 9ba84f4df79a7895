#include "ir/passes/unroll.h"

#include <stdexcept>

#include "ir/passes/count_iterations.h"
#include "ir/rewriter.h"
#include "ir/walk.h"

namespace whorl::ir {
namespace {

/// Sizes of the unrolled code. The larger is allowed where unrolling does more than drop a counter.
constexpr int plain_size = 300;
constexpr int profitable_size = 1024;
/// Per-frame code costs no time for each pixel, but it has to be built.
constexpr int most_built = 40'000;
/// How much unrolling may add to a module in one run.
constexpr int growth_budget = 8000;

struct Forecast {
  std::int64_t whole = 0;  ///< The body's size.
  std::int64_t left = 0;   ///< What remains of it for each pixel, once unrolled.
  bool settles_index = false;
};

Forecast forecast(const Module& module, const Loop& loop) {
  const auto known = known_each_iteration(module, loop);
  Forecast result{.whole = cost_of(module, loop.body)};
  result.left = result.whole - std::ssize(repeat_of(loop)->values);
  for_each_statement(loop.body, [&](const Statement& statement) {
    const Overloaded cases = {
        [&](const Compute& compute) {
          if (known.contains(compute.value)) result.left -= cost_of(module, statement);
        },
        [&](const If& branch) {
          if (!known.contains(branch.condition) || branch.body.size() > 1) return;
          result.left -= cost_of(module, statement);
        },
        [&](const Load& load) { result.settles_index |= known.contains(load.address.index); },
        [&](const Store& store) { result.settles_index |= known.contains(store.address.index); },
        [](const auto&) {},
    };
    std::visit(cases, statement);
  });
  return result;
}

class Unroller : public Rewriter {
 public:
  using Rewriter::Rewriter;

  [[nodiscard]] bool unrolled_any() const { return unrolled_any_; }

 private:
  using Rewriter::rewrite;

  void rewrite(const Loop& loop) override {
    const std::optional<int> iterations = count_iterations(module_, loop);
    if (iterations && repeat_of(loop) != nullptr && pays(loop, *iterations - 1))
      return unroll(loop, *iterations);
    rewrite_loop(loop, loop.finite || iterations);
  }

  bool pays(const Loop& loop, int whole_iterations) {
    if (whole_iterations <= 1) return !contains<Loop>(loop.body) || whole_iterations == 0;
    if (contains<Loop>(loop.body)) return false;
    const auto [whole, left, settles_index] = forecast(module_, loop);
    // Scalar work is shared by all the vectors, so it must be a good part of the body to matter.
    const bool profitable = settles_index || whole - left >= 12 + left / 2;
    const std::int64_t size = left * whole_iterations;
    if (size > (profitable ? profitable_size : plain_size) ||
        whole * whole_iterations > most_built || grown_ + size > growth_budget) {
      return false;
    }
    grown_ += size;
    return true;
  }

  void unroll(const Loop& loop, int iterations) {
    unrolled_any_ = true;
    const Values* arriving = &loop.initial;
    for (int iteration = 0; iteration < iterations && !builder_.ended(); ++iteration) {
      bind(loop.parameters, mapped(*arriving));
      rewrite_block(std::span(loop.body).first(loop.body.size() - 1));
      arriving = &repeat_of(loop)->values;
    }
    if (!builder_.ended()) throw std::logic_error("a loop outlasted its count");
  }

  std::int64_t grown_ = 0;
  bool unrolled_any_ = false;
};

}  // namespace

bool unroll_loops(Module& module) {
  Unroller unroller(module);
  unroller.run();
  return unroller.unrolled_any();
}

}  // namespace whorl::ir
