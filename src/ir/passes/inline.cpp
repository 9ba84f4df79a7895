#include "ir/passes/inline.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>

#include "ir/limits.h"
#include "ir/rewriter.h"
#include "ir/walk.h"

namespace whorl::ir {
namespace {

/// Past this size, compile time and the instruction cache cost more than calls do.
constexpr double size_budget = 8000;
/// A function stays a call only if it does this many times the work of calling it.
constexpr double least_work_per_call = 15;
/// Each inlined copy gets its own variables, which helps promotion, unless they are larger.
constexpr std::size_t most_copied_words = 256;

struct Node {
  std::map<std::size_t, int> calls;  ///< How often it names each callee.
  double own_size = 0;
  double call_size = 0;
  bool stays_call = false;
  double size = 0;    ///< With its callees inlined.
  double copies = 0;  ///< In the finished module.
};

/// Sizes functions as they would be once inlined, where what only per-frame arguments feed is gone.
/// Callers must be sized first.
class Sizer {
 public:
  explicit Sizer(const Module& module) : module_(module) {
    for (const Value parameter : module[FunctionId::entry].parameters) per_pixel_[parameter] = true;
  }

  double size_of(const Block& block) {
    double size = 0;
    for (const Statement& statement : block) size += size_of(statement);
    return size;
  }

 private:
  double size_of(const Statement& statement) {
    bool is_kept = !std::holds_alternative<Compute>(statement);
    for_each_operand(module_, statement, [&](Value operand) { is_kept |= per_pixel_.at(operand); });
    for (const Value result : results_of(statement)) per_pixel_[result] = is_kept;
    if (const auto* call = std::get_if<Call>(&statement)) {
      for (std::size_t i = 0; i < call->arguments.size(); ++i) {
        per_pixel_[module_[call->callee].parameters[i]] |= per_pixel_.at(call->arguments[i]);
      }
    }
    if (const Block* body = body_of(statement)) return size_of(*body);
    return is_kept ? static_cast<double>(cost_of(module_, statement)) : 0;
  }

  const Module& module_;
  IdMap<Value, bool> per_pixel_;
};

std::vector<Node> call_graph(const Module& module) {
  std::vector<Node> nodes;
  Sizer sizer(module);
  for (const Function& function : module.functions) {
    Node node{.own_size = sizer.size_of(function.scope.body)};
    const Call call{.arguments = function.parameters, .results = function.scope.results};
    node.call_size = static_cast<double>(cost_of(module, call));
    for_each<Call>(function.scope.body, [&](const Call& c) { ++node.calls[index_of(c.callee)]; });
    nodes.push_back(std::move(node));
  }
  nodes[0].stays_call = true;
  return nodes;
}

/// Brings `size` and `copies` up to date, and returns the module's size.
double measure(std::vector<Node>& nodes) {
  double total = 0;
  for (Node& node : std::views::reverse(nodes)) {
    node.size = node.own_size;
    for (const auto& [index, count] : node.calls) {
      const Node& callee = nodes[index];
      if (!callee.stays_call) node.size += count * (callee.size - callee.call_size);
    }
    node.copies = node.stays_call ? 1 : 0;
    total += node.copies * node.size;
  }
  for (const Node& node : nodes) {
    for (const auto& [index, count] : node.calls) {
      if (!nodes[index].stays_call) nodes[index].copies += count * node.copies;
    }
  }
  return total;
}

double saving_if_called(const Node& node) {
  if (node.size < least_work_per_call * node.call_size) return 0;
  return (node.copies - 1) * node.size - node.copies * node.call_size;
}

std::vector<Node> choose_calls(const Module& module) {
  // Only loops are metered as they run, so calls that multiply are bounded here.
  called_work_limit.check(static_cast<std::int64_t>(std::min(costs_with_calls(module)[0], 1e18)));
  std::vector<Node> nodes = call_graph(module);
  double total = 0;
  while ((total = measure(nodes)) > size_budget) {
    Node& best = *std::ranges::max_element(nodes, {}, saving_if_called);
    if (saving_if_called(best) < total / 20) break;
    best.stays_call = true;
  }
  operation_limit.check(static_cast<std::int64_t>(std::min(total, 1e18)));
  return nodes;
}

class Inliner : public Rewriter {
 public:
  explicit Inliner(Module& module) : Rewriter(module), nodes_(choose_calls(module)) {}

 private:
  using Rewriter::rewrite;

  void rewrite(const Call& call) override {
    if (nodes_[index_of(call.callee)].stays_call) return Rewriter::rewrite(call);
    const Function& callee = module_[call.callee];
    bind(callee.parameters, mapped(call.arguments));
    rewrite(callee.scope);
    if (!builder_.ended()) bind(call.results, mapped(callee.scope.results));
  }

  // A function clears its variables before it uses them.
  void rewrite(const Clear& clear) override {
    const Variable& variable = module_[clear.variable];
    const bool copy = !variable.shared && variable.words.size() <= most_copied_words;
    const VariableId id = copy ? module_.add_variable(variable) : clear.variable;
    builder_.clear(variables_[clear.variable] = id);
  }

  void rewrite(const Load& load) override {
    Rewriter::rewrite(Load{load.result, moved(load.address)});
  }

  void rewrite(const Store& store) override {
    Rewriter::rewrite(Store{moved(store.address), store.value});
  }

  [[nodiscard]] Address moved(Address address) const {
    const auto copy = variables_.find(address.variable);
    if (copy != variables_.end()) address.variable = copy->second;
    return address;
  }

  std::vector<Node> nodes_;
  std::unordered_map<VariableId, VariableId> variables_;
};

}  // namespace

void inline_calls(Module& module) { Inliner(module).run(); }

}  // namespace whorl::ir
