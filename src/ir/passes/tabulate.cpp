#include "ir/passes/tabulate.h"

#include <algorithm>
#include <map>

#include "ir/passes/count_iterations.h"
#include "ir/passes/dead_code.h"
#include "ir/rewriter.h"
#include "ir/walk.h"

namespace whorl::ir {
namespace {

/// A value that takes less than this to compute is as quick as a load.
constexpr int least_tabulated_cost = 3;
/// A loop gets tables only if they take at least this much out of each iteration.
constexpr int least_saved_cost = 12;
/// The frame's steps are interpreted before each draw, at about 5 ns each.
constexpr std::int64_t most_table_steps = 24'000;

/// The part of a loop that is the same for every pixel.
struct Slice {
  Values steps;    ///< In order.
  Values outputs;  ///< The costly ones that the rest of the loop reads.
  int cost = 0;
};

Slice slice_of(const Module& module, const Loop& loop, const std::unordered_set<Value>& known) {
  Slice slice;
  std::map<Value, int> depth;
  for_each_statement(std::span(loop.body).first(loop.body.size() - 1), [&](const Statement& one) {
    const auto* compute = std::get_if<Compute>(&one);
    if (compute != nullptr && known.contains(compute->value)) {
      const Definition& definition = module[compute->value];
      int deepest = 0;
      for (const Value operand : definition.inputs()) deepest = std::max(deepest, depth[operand]);
      depth[compute->value] = deepest + traits(definition.op).cost;
      slice.steps.push_back(compute->value);
      slice.cost += traits(definition.op).cost;
      return;
    }
    for_each_operand(module, one, [&](Value operand) {
      if (depth[operand] >= least_tabulated_cost) slice.outputs.push_back(operand);
    });
  });
  std::ranges::sort(slice.outputs);
  slice.outputs.erase(std::unique(slice.outputs.begin(), slice.outputs.end()), slice.outputs.end());
  return slice;
}

class Tabulator : public Rewriter {
 public:
  using Rewriter::Rewriter;

  /// Whether any loop is worth it.
  bool plan() {
    for (const Function& function : module_.functions) {
      for_each<Loop>(function.scope.body, [&](const Loop& loop) { plan(loop); });
    }
    return !tables_.empty();
  }

 private:
  using Rewriter::rewrite;

  struct Table {
    Label loop{};
    Values entries;
  };

  void plan(const Loop& loop) {
    if (repeat_of(loop) == nullptr) return;
    const std::unordered_set<Value> known = known_each_iteration(module_, loop);
    const Slice slice = slice_of(module_, loop, known);
    if (slice.outputs.empty() || slice.cost - std::ssize(slice.outputs) < least_saved_cost) return;
    const std::optional<int> iterations = count_iterations(module_, loop);
    if (!iterations || steps_ + *iterations * std::ssize(slice.steps) > most_table_steps) return;
    steps_ += *iterations * std::ssize(slice.steps);
    iterations_[loop.label] = builder_.integer(-1);
    fill_tables(loop, known, slice, *iterations);
  }

  /// All that this builds is per-frame, so it adds no statement.
  void fill_tables(const Loop& loop, const std::unordered_set<Value>& known, const Slice& slice,
                   int iterations) {
    const Values* arriving = &loop.initial;
    for (int iteration = 0; iteration < iterations; ++iteration) {
      const Values values = mapped(*arriving);
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (known.contains(loop.parameters[i])) bind(loop.parameters[i], values[i]);
      }
      for (const Value step : slice.steps) Rewriter::rewrite(Compute{step});
      for (const Value output : slice.outputs) {
        tables_.try_emplace(output, Table{loop.label})
            .first->second.entries.push_back(mapped(output));
      }
      arriving = &repeat_of(loop)->values;
    }
    for (const Value value : known) bind(value, Value::none);
  }

  void rewrite(const Compute& compute) override {
    const auto table = tables_.find(compute.value);
    if (table == tables_.end()) return Rewriter::rewrite(compute);
    const auto& [loop, entries] = table->second;
    const Value last = builder_.integer(static_cast<std::int32_t>(entries.size()) - 1);
    const Value index = builder_.compute(Op::umin, iterations_.at(loop), last);
    bind(compute.value, builder_.choose(entries, index));
  }

  Values extra_values(Label label) override {
    if (!iterations_.contains(label)) return {};
    return {builder_.compute(Op::iadd, iterations_.at(label), builder_.integer(1))};
  }

  void take_extra_values(Label label, std::span<const Value> values) override {
    if (!values.empty()) iterations_.at(label) = values[0];
  }

  std::map<Value, Table> tables_;
  std::map<Label, Value> iterations_;  ///< The number of the current one; -1 before the loop.
  std::int64_t steps_ = 0;
};

}  // namespace

void tabulate_loops(Module& module) {
  Tabulator tabulator(module);
  if (!tabulator.plan()) return;
  tabulator.run();
  remove_dead_code(module);
}

}  // namespace whorl::ir
