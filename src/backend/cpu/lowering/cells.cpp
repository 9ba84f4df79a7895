#include "backend/cpu/lowering/cells.h"

#include <algorithm>
#include <map>

#include "ir/passes/divergence.h"
#include "ir/walk.h"

namespace whorl::cpu {

namespace {

/// Each input must be compared, and each output may be spilt.
constexpr int least_cost = 12;
constexpr int cost_per_input = 4;
constexpr int cost_per_output = 3;
/// Longer work would hold too many outputs at once. This also bounds the search.
constexpr std::size_t most_searched = 600;

class Gatherer {
 public:
  explicit Gatherer(ir::Module& module)
      : module_(module), varying_(analyse_divergence(module).varying) {}

  CellWorkMap run() && {
    for (const ir::Function& function : module_.functions) {
      for_each_statement(function.scope.body, [&](const ir::Statement& statement) {
        for_each_operand(module_, statement, [&](ir::Value operand) { ++uses_[operand]; });
        if (const auto* compute = std::get_if<ir::Compute>(&statement)) classify(compute->value);
      });
    }
    for (ir::Function& function : module_.functions) visit(function.scope.body);
    return std::move(found_);
  }

 private:
  enum class Kind : std::uint8_t { smooth, step, of_steps };

  void classify(ir::Value value) {
    const ir::Definition& definition = module_[value];
    if (!varying_.at(value) || definition.op == ir::Op::texel) return;
    const bool of_steps = std::ranges::all_of(definition.inputs(), [&](ir::Value operand) {
      return !varying_.at(operand) || kinds_.at(operand) != Kind::smooth;
    });
    kinds_[value] = of_steps ? Kind::of_steps : gives_steps(definition) ? Kind::step : Kind::smooth;
  }

  static ir::Value value_of(const ir::Statement& statement) {
    return std::get<ir::Compute>(statement).value;
  }

  void visit(ir::Block& block) {
    const auto is_compute = [](const ir::Statement& s) {
      return std::holds_alternative<ir::Compute>(s);
    };
    for (std::span rest(block); !rest.empty();) {
      if (ir::Block* body = body_of(rest[0])) visit(*body);
      std::size_t done = 1;
      if (is_compute(rest[0]) && kinds_.at(value_of(rest[0])) == Kind::of_steps) {
        const auto near = rest.first(std::min(rest.size(), most_searched));
        done = gather({near.begin(), std::ranges::find_if_not(near, is_compute)});
      }
      rest = rest.subspan(done);
    }
  }

  /// Where a statement of the run would go: uniform values first, so that the work can use them.
  enum class Place : std::uint8_t { before, within, after };

  /// Returns how many statements need no further look.
  std::size_t gather(std::span<ir::Statement> run) {
    ir::Values work;
    for (const ir::Statement& statement : run) {
      const ir::Value value = value_of(statement);
      const bool ready = std::ranges::none_of(module_[value].inputs(), [&](ir::Value operand) {
        return places_.at(operand) == Place::after;
      });
      const bool is_work = ready && kinds_.at(value) == Kind::of_steps;
      places_[value] = is_work                        ? Place::within
                       : ready && !varying_.at(value) ? Place::before
                                                      : Place::after;
      if (is_work) work.push_back(value);
    }
    const CellWork candidate = describe(work);
    std::size_t done = 1;
    if (pays(candidate, work)) {
      const auto place_of = [&](const ir::Statement& s) { return places_.at(value_of(s)); };
      std::ranges::stable_sort(run, {}, place_of);
      done = std::ranges::find(run, Place::after, place_of) - run.begin();
      found_[work[0]] = candidate;
    } else {
      // Left where it is, its results count as steps for any work that follows.
      for (const ir::Value value : work) kinds_[value] = Kind::step;
    }
    for (const ir::Statement& statement : run) places_[value_of(statement)] = Place::before;
    return done;
  }

  [[nodiscard]] CellWork describe(const ir::Values& work) const {
    std::map<ir::Value, int> reads;
    for (const ir::Value value : work) {
      for (const ir::Value operand : module_[value].inputs()) ++reads[operand];
    }
    CellWork described{.statements = work.size()};
    for (const auto& [operand, count] : reads) {
      if (varying_.at(operand) && places_.at(operand) != Place::within)
        described.inputs.push_back(operand);
    }
    for (const ir::Value value : work) {
      if (uses_.at(value) > reads[value]) described.outputs.push_back(value);
    }
    return described;
  }

  [[nodiscard]] bool pays(const CellWork& candidate, const ir::Values& work) const {
    std::int64_t cost = 0;
    for (const ir::Value value : work) cost += traits(module_[value].op).cost;
    return cost >= least_cost + cost_per_input * std::ssize(candidate.inputs) +
                       cost_per_output * std::ssize(candidate.outputs);
  }

  ir::Module& module_;
  ir::IdMap<ir::Value, bool> varying_;
  ir::IdMap<ir::Value, int> uses_;
  ir::IdMap<ir::Value, Kind> kinds_;
  ir::IdMap<ir::Value, Place> places_;
  CellWorkMap found_;
};

}  // namespace

bool gives_steps(const ir::Definition& definition) {
  const ir::Op op = definition.op;
  return definition.type == ir::Type::boolean || op == ir::Op::floor || op == ir::Op::ceil ||
         op == ir::Op::trunc || op == ir::Op::round_even || op == ir::Op::narrow_to_int ||
         op == ir::Op::narrow_to_uint;
}

CellWorkMap gather_cell_work(ir::Module& module) { return Gatherer(module).run(); }

}  // namespace whorl::cpu
