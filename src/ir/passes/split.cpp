#include "ir/passes/split.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "ir/builder.h"
#include "ir/optimise.h"
#include "ir/walk.h"

namespace whorl::ir {
namespace {

/// What a run of statements has to do with the code around it.
struct Boundary {
  Values inputs;
  Values outputs;  ///< All that it defines for later statements; dead code removal thins them.
  std::map<Label, std::vector<Type>> exits;
};

Boundary boundary_of(const Module& module, const Block& run) {
  Boundary boundary;
  std::set<Value> known;
  std::set<Label> inner;
  for_each_statement(run, [&](const Statement& statement) {
    for_each_operand(module, statement, [&](Value operand) {
      if (!module.per_frame(operand) && known.insert(operand).second)
        boundary.inputs.push_back(operand);
    });
    for (const Value result : results_of(statement)) known.insert(result);
    if (const auto* scope = std::get_if<Scope>(&statement)) inner.insert(scope->label);
    if (const auto* loop = std::get_if<Loop>(&statement)) inner.insert(loop->label);
    const auto* jump = std::get_if<Jump>(&statement);
    if (jump != nullptr && !inner.contains(jump->label)) {
      boundary.exits.try_emplace(jump->label, module.types_of(jump->values));
    }
  });
  for (const Statement& statement : run) {
    boundary.outputs.append_range(results_of(statement));
  }
  return boundary;
}

/// A piece returns its outputs, then the values for each exit, then which exit it took, from 1.
/// It reuses its caller's values and labels, until the module is rewritten.
class Splitter {
 public:
  Splitter(Module& module, std::int64_t piece_cost)
      : module_(module), builder_(module), piece_cost_(piece_cost) {}

  void run() {
    const std::size_t count = module_.functions.size();
    std::vector<FunctionId> order;
    for (std::size_t i = 0; i < count; ++i) {
      order.push_back(FunctionId(i));
      Block& body = module_.functions[i].scope.body;
      if (cost_of(module_, body) <= 2 * piece_cost_) continue;
      const std::size_t first = pieces_.size();
      shorten(body);
      // Inner pieces are cut first, and callers must come first.
      for (std::size_t piece = pieces_.size(); piece-- > first;)
        order.push_back(FunctionId(count + piece));
    }
    if (pieces_.empty()) return;
    std::ranges::move(pieces_, std::back_inserter(module_.functions));
    reorder_functions(module_, order);
    tidy(module_);
  }

 private:
  /// Returns the cost that is left.
  std::int64_t shorten(Block& block) {
    Block shorter;
    Block run;
    std::int64_t cost = 0;
    for (Statement& statement : block) {
      if (cost >= piece_cost_) {
        call_piece(std::exchange(run, {}), shorter);
        cost = 0;
      }
      Block* body = body_of(statement);
      cost += body != nullptr ? shorten(*body) : cost_of(module_, statement);
      run.push_back(std::move(statement));
    }
    std::ranges::move(run, std::back_inserter(shorter));
    block = std::move(shorter);
    return cost;
  }

  void share_variables(const Block& run) {
    const auto share = [&](VariableId id) { module_.variables[index_of(id)].shared = true; };
    for_each<Store>(run, [&](const Store& store) { share(store.address.variable); });
    for_each<Clear>(run, [&](const Clear& clear) { share(clear.variable); });
  }

  void call_piece(Block run, Block& caller) {
    share_variables(run);
    const Boundary boundary = boundary_of(module_, run);
    Call call{FunctionId(module_.functions.size() + pieces_.size()), boundary.inputs,
              boundary.outputs};
    const Value taken = module_.add({.type = Type::integer});
    Block dispatch;
    int number = 0;
    for (const auto& [label, types] : boundary.exits) {
      const Values values = builder_.fresh(types);
      call.results.append_range(values);
      const Value test =
          module_.add({Op::ieq, Type::boolean, 0, {taken, builder_.integer(++number)}});
      dispatch.emplace_back(Compute{test});
      dispatch.emplace_back(If{test, {Jump{label, values}}});
    }
    call.results.push_back(taken);
    pieces_.push_back(make_piece(std::move(run), boundary, module_.types_of(call.results)));
    caller.emplace_back(std::move(call));
    std::ranges::move(dispatch, std::back_inserter(caller));
  }

  Function make_piece(Block body, const Boundary& boundary, const std::vector<Type>& results) {
    const Label done = module_.add_label();
    int number = 0;
    std::ptrdiff_t place = 0;
    const auto give = [&](const Values& given) {
      Values values = builder_.zeros(results);
      std::ranges::copy(given, values.begin() + place);
      values.back() = builder_.integer(number++);
      place += std::ssize(given);
      body.emplace_back(Jump{done, std::move(values)});
    };
    give(boundary.outputs);
    for (const auto& [label, types] : boundary.exits) {
      const Values arrived = builder_.fresh(types);
      Scope exit{label, arrived, std::exchange(body, {})};
      body.emplace_back(std::move(exit));
      give(arrived);
    }
    return {"piece", boundary.inputs, {done, builder_.fresh(results), std::move(body)}};
  }

  Module& module_;
  Builder builder_;
  std::int64_t piece_cost_;
  std::vector<Function> pieces_;
};

}  // namespace

void split_long_functions(Module& module, std::int64_t piece_cost) {
  Splitter(module, piece_cost).run();
}

}  // namespace whorl::ir
