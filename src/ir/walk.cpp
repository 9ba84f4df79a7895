#include "ir/walk.h"

#include <algorithm>
#include <utility>

namespace whorl::ir {
namespace {

constexpr int sample_cost = 80;
constexpr int derivative_cost = 4;
constexpr int call_cost = 8;

/// Leaves out the block within the statement.
std::int64_t own_cost(const Module& module, const Statement& statement) {
  const Overloaded cost = {
      [&](const Compute& compute) -> std::size_t { return traits(module[compute.value].op).cost; },
      [](const Derivative&) -> std::size_t { return derivative_cost; },
      [](const Sample&) -> std::size_t { return sample_cost; },
      [](const Call& call) { return call_cost + call.arguments.size() + call.results.size(); },
      [](const Trace&) -> std::size_t { return 0; },
      [](const Jump& jump) { return jump.values.size(); },
      [](const auto&) -> std::size_t { return 2; },
  };
  return static_cast<std::int64_t>(std::visit(cost, statement));
}

void renumber_calls(Block& block, const IdMap<FunctionId, FunctionId>& new_ids) {
  for (Statement& statement : block) {
    if (auto* call = std::get_if<Call>(&statement)) call->callee = new_ids.at(call->callee);
    if (Block* body = body_of(statement)) renumber_calls(*body, new_ids);
  }
}

}  // namespace

const Block* body_of(const Statement& statement) {
  if (const auto* branch = std::get_if<If>(&statement)) return &branch->body;
  if (const auto* scope = std::get_if<Scope>(&statement)) return &scope->body;
  if (const auto* loop = std::get_if<Loop>(&statement)) return &loop->body;
  return nullptr;
}

Block* body_of(Statement& statement) {
  return const_cast<Block*>(body_of(std::as_const(statement)));
}

const Jump* repeat_of(const Loop& loop) {
  const auto* jump = std::get_if<Jump>(&loop.body.back());
  return jump != nullptr && jump->label == loop.label ? jump : nullptr;
}

void for_each_statement(std::span<const Statement> block,
                        const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    if (const Block* body = body_of(statement)) for_each_statement(*body, visit);
  }
}

void for_each_operand(const Module& module, const Statement& statement,
                      const std::function<void(Value)>& visit) {
  const auto one = [&](Value value) {
    if (value != Value::none) visit(value);
  };
  const Overloaded operands = {
      [&](const Compute& compute) { std::ranges::for_each(module[compute.value].operands, one); },
      [&](const Load& load) { one(load.address.index); },
      [&](const Store& store) {
        one(store.address.index);
        one(store.value);
      },
      [&](const Derivative& derivative) { one(derivative.operand); },
      [&](const Sample& sample) { for_each_sample_operand(sample.request, one); },
      [&](const Call& call) { std::ranges::for_each(call.arguments, one); },
      [&](const Trace& trace) { std::ranges::for_each(trace.values, one); },
      [&](const Jump& jump) { std::ranges::for_each(jump.values, one); },
      [&](const If& branch) { one(branch.condition); },
      [&](const Loop& loop) { std::ranges::for_each(loop.initial, one); },
      [](const auto&) {},
  };
  std::visit(operands, statement);
}

std::span<const Value> results_of(const Statement& statement) {
  using Span = std::span<const Value>;
  const Overloaded results = {
      [](const Compute& compute) { return Span(&compute.value, 1); },
      [](const Load& load) { return Span(&load.result, 1); },
      [](const Derivative& derivative) { return Span(&derivative.result, 1); },
      [](const Sample& sample) { return Span(sample.results); },
      [](const Call& call) { return Span(call.results); },
      [](const Scope& scope) { return Span(scope.results); },
      [](const Loop& loop) { return Span(loop.parameters); },
      [](const auto&) { return Span(); },
  };
  return std::visit(results, statement);
}

void for_each_handover(const Module& module,
                       const std::function<void(Value receiver, Value given)>& visit) {
  const auto pairs = [&](const Values& receivers, const Values& given) {
    for (std::size_t i = 0; i < receivers.size(); ++i) visit(receivers[i], given[i]);
  };
  IdMap<Label, const Values*> receivers;
  const Overloaded handovers = {
      [&](const Scope& scope) { receivers[scope.label] = &scope.results; },
      [&](const Loop& loop) {
        receivers[loop.label] = &loop.parameters;
        pairs(loop.parameters, loop.initial);
      },
      [&](const Jump& jump) { pairs(*receivers[jump.label], jump.values); },
      [&](const Call& call) {
        pairs(module[call.callee].parameters, call.arguments);
        pairs(call.results, module[call.callee].scope.results);
      },
      [](const auto&) {},
  };
  for (const Function& function : module.functions) {
    handovers(function.scope);
    for_each_statement(function.scope.body, [&](const Statement& s) { std::visit(handovers, s); });
  }
}

void reorder_functions(Module& module, const std::vector<FunctionId>& order) {
  std::vector<Function> functions;
  IdMap<FunctionId, FunctionId> new_ids;
  for (const FunctionId id : order) {
    new_ids[id] = FunctionId(functions.size());
    functions.push_back(std::move(module.functions[index_of(id)]));
  }
  for (Function& function : functions) renumber_calls(function.scope.body, new_ids);
  module.functions = std::move(functions);
}

std::int64_t cost_of(const Module& module, const Statement& statement) {
  const Block* body = body_of(statement);
  return own_cost(module, statement) + (body != nullptr ? cost_of(module, *body) : 0);
}

std::int64_t cost_of(const Module& module, std::span<const Statement> block) {
  std::int64_t cost = 0;
  for (const Statement& statement : block) cost += cost_of(module, statement);
  return cost;
}

std::int64_t cost_of(const Module& module) {
  std::int64_t cost = 0;
  for (const Function& function : module.functions) cost += cost_of(module, function.scope.body);
  return cost;
}

std::vector<double> costs_with_calls(const Module& module) {
  std::vector<double> costs(module.functions.size());
  for (std::size_t i = costs.size(); i-- > 0;) {
    const Block& body = module.functions[i].scope.body;
    costs[i] = static_cast<double>(cost_of(module, body));
    for_each<Call>(body, [&](const Call& call) { costs[i] += costs[index_of(call.callee)]; });
  }
  return costs;
}

Values needed_per_frame_values(const Module& module) {
  Values needed;
  IdMap<Value, bool> seen;
  IdMap<std::uint32_t, bool> seen_table;
  const auto need = [&](Value value) {
    if (module.per_frame(value) && !std::exchange(seen[value], true)) needed.push_back(value);
  };
  const auto need_table = [&](const Definition& definition) {
    if (definition.op != Op::lookup || std::exchange(seen_table[definition.bits], true)) return;
    std::ranges::for_each(module.table(definition.bits), need);
  };
  for (const Function& function : module.functions) {
    for_each_statement(function.scope.body, [&](const Statement& statement) {
      for_each_operand(module, statement, need);
      if (const auto* compute = std::get_if<Compute>(&statement))
        need_table(module[compute->value]);
    });
  }
  for (std::size_t next = 0; next < needed.size();) {
    const Definition& definition = module[needed[next++]];
    std::ranges::for_each(definition.inputs(), need);
    need_table(definition);
  }
  std::ranges::sort(needed);
  return needed;
}

}  // namespace whorl::ir
