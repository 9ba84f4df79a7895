#include "backend/cpu/profile.h"

#include <algorithm>
#include <set>

#include "backend/cpu/long_lived.h"
#include "backend/cpu/lowering/cells.h"
#include "ir/passes/count_iterations.h"
#include "ir/passes/divergence.h"
#include "ir/walk.h"

namespace whorl::cpu {
namespace {

constexpr int assumed_iterations = 20;
/// A loop with a higher limit is usually left early.
constexpr int most_assumed_iterations = 40;
constexpr double most_runs = 1e12;

/// Those of the variables that are still in use, which are mostly arrays.
std::int64_t words_in_memory(const ir::Module& module) {
  std::set<ir::VariableId> used;
  for (const ir::Function& function : module.functions) {
    ir::for_each<ir::Load>(function.scope.body,
                           [&](const ir::Load& load) { used.insert(load.address.variable); });
  }
  std::int64_t words = 0;
  for (const ir::VariableId variable : used) words += std::ssize(module[variable].words);
  return words;
}

class Profiler {
 public:
  explicit Profiler(const ir::Module& module)
      : module_(module),
        varying_(analyse_divergence(module).varying),
        runs_(module.functions.size()) {}

  Profile run() && {
    const ir::Values& pixel = module_[ir::FunctionId::entry].parameters;
    facts_[pixel[0]].ignores_row = true;
    facts_[pixel[1]].ignores_column = true;
    runs_[0] = 1;
    found_.size = cost_of(module_);
    found_.live_words = most_live_values_in(module_);
    found_.live_words += words_in_memory(module_);
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      visit(module_.functions[i].scope.body, runs_[i]);
    }
    return found_;
  }

 private:
  struct Facts {
    bool ignores_row = false;
    bool ignores_column = false;
    bool is_stepped = false;  ///< It is the same throughout a cell.
  };

  void visit(const ir::Block& block, double runs) {
    for (const ir::Statement& statement : block) {
      const ir::Overloaded cases = {
          [&](const ir::Compute& compute) { count(compute.value, runs); },
          [&](const ir::Call& call) { runs_[index_of(call.callee)] += runs; },
          [&](const ir::Loop& loop) { visit(loop, runs); },
          [&](const ir::If& branch) {
            if (varying_.at(branch.condition)) found_.branches += runs;
            visit(branch.body, runs);
          },
          [&](const ir::Scope& scope) { visit(scope.body, runs); },
          [](const auto&) {},
      };
      std::visit(cases, statement);
    }
  }

  void visit(const ir::Loop& loop, double runs) {
    found_.loops = true;
    const int iterations = std::min(count_iterations(module_, loop).value_or(assumed_iterations),
                                    most_assumed_iterations);
    visit(loop.body, std::min(runs * iterations, most_runs));
  }

  void count(ir::Value value, double runs) {
    if (!varying_.at(value)) return;
    const ir::Definition& definition = module_[value];
    const double work = runs * traits(definition.op).cost;
    Facts facts = of_operands(definition);
    found_.operations += work;
    if (facts.ignores_row) found_.of_column += work;
    if (facts.ignores_column) found_.of_row += work;
    if (facts.is_stepped) found_.of_cell += work;
    const bool reads_texel = definition.op == ir::Op::texel;
    found_.reads_texels |= reads_texel;
    facts.is_stepped = !reads_texel && (facts.is_stepped || gives_steps(definition));
    facts_[value] = facts;
  }

  [[nodiscard]] Facts of_operands(const ir::Definition& definition) const {
    Facts all = {true, true, true};
    for (const ir::Value operand : definition.inputs()) {
      if (!varying_.at(operand)) continue;
      const Facts one = facts_.at(operand);
      all = {all.ignores_row && one.ignores_row, all.ignores_column && one.ignores_column,
             all.is_stepped && one.is_stepped};
    }
    return all;
  }

  const ir::Module& module_;
  ir::IdMap<ir::Value, bool> varying_;
  std::vector<double> runs_;
  ir::IdMap<ir::Value, Facts> facts_;
  Profile found_;
};

}  // namespace

double Profile::share_of(double count) const { return count / std::max(operations, 1.0); }

Profile estimate_profile(const ir::Module& module) { return Profiler(module).run(); }

}  // namespace whorl::cpu
