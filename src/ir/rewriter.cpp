#include "ir/rewriter.h"

#include <algorithm>

#include "ir/walk.h"

namespace whorl::ir {

void Rewriter::run() {
  agreed_arguments_.assign(module_.functions.size(), std::nullopt);
  agreed_arguments_[0] = Values(module_.functions[0].parameters.size());
  for (std::size_t i = 0; i < module_.functions.size(); ++i) {
    if (agreed_arguments_[i]) rewrite_function(module_.functions[i], *agreed_arguments_[i]);
  }
}

void Rewriter::rewrite_function(Function& function, const Values& arguments) {
  const Values parameters = builder_.fresh(module_.types_of(function.parameters));
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    bind(function.parameters[i], arguments[i] == Value::none ? parameters[i] : arguments[i]);
  }
  function.parameters = parameters;
  const auto types = module_.types_of(function.scope.results);
  function.scope = builder_.function_body(types, [&](Label label) {
    begin_function(function);
    labels_[function.scope.label] = label;
    rewrite_block(function.scope.body);
  });
}

void Rewriter::rewrite_per_frame_values() {
  for (const Value value : needed_per_frame_values(module_)) {
    if (traits(module_[value].op).arity > 0) rewrite(Compute{value});
  }
}

Value Rewriter::rebuilt(const Definition& definition) {
  if (definition.op != Op::lookup) return builder_.compute(definition);
  return builder_.choose(mapped(module_.table(definition.bits)), definition.operands[0]);
}

void Rewriter::rewrite_block(std::span<const Statement> block) {
  for (const Statement& statement : block) {
    if (builder_.ended()) return;
    std::visit([this](const auto& kind) { rewrite(kind); }, statement);
  }
}

Value Rewriter::mapped(Value old) const {
  const Value replacement = values_.at(old);
  return replacement == Value::none ? old : replacement;
}

Values Rewriter::mapped(std::span<const Value> old) const {
  Values values(old.size());
  std::ranges::transform(old, values.begin(), [this](Value value) { return mapped(value); });
  return values;
}

Address Rewriter::mapped(Address old) const {
  old.index = mapped(old.index);
  return old;
}

Definition Rewriter::mapped(Definition old) const {
  for (Value& operand : old.operands) operand = mapped(operand);
  return old;
}

SampleRequest Rewriter::mapped(SampleRequest old) const {
  for_each_sample_operand(old, [this](Value& operand) { operand = mapped(operand); });
  return old;
}

void Rewriter::bind(std::span<const Value> old, std::span<const Value> replacements) {
  for (std::size_t i = 0; i < old.size(); ++i) bind(old[i], replacements[i]);
}

void Rewriter::rewrite(const Compute& compute) {
  bind(compute.value, builder_.compute(mapped(module_[compute.value])));
}

void Rewriter::rewrite(const Load& load) { bind(load.result, builder_.load(mapped(load.address))); }

void Rewriter::rewrite(const Store& store) {
  builder_.store(mapped(store.address), mapped(store.value));
}

void Rewriter::rewrite(const Clear& clear) { builder_.clear(clear.variable); }

void Rewriter::rewrite(const Derivative& derivative) {
  bind(derivative.result, builder_.derivative(mapped(derivative.operand), derivative.axis));
}

void Rewriter::rewrite(const Sample& sample) {
  bind(sample.results, builder_.sample(mapped(sample.request)));
}

void Rewriter::rewrite(const Call& call) {
  Values arguments = mapped(call.arguments);
  std::optional<Values>& agreed = agreed_arguments_[index_of(call.callee)];
  if (!agreed) agreed = arguments;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if ((*agreed)[i] != arguments[i] || !module_.per_frame(arguments[i])) {
      (*agreed)[i] = Value::none;
    }
  }
  const auto types = module_.types_of(call.results);
  bind(call.results, builder_.call(call.callee, std::move(arguments), types));
}

void Rewriter::rewrite(const Jump& jump) {
  Values values = mapped(jump.values);
  values.append_range(extra_values(jump.label));
  builder_.jump(labels_[jump.label], std::move(values));
}

void Rewriter::rewrite(const If& branch) {
  builder_.when(mapped(branch.condition), [&] { rewrite_block(branch.body); });
}

void Rewriter::rewrite(const Scope& scope) {
  const Values results = builder_.scope([&](Label label) {
    labels_[scope.label] = label;
    rewrite_block(scope.body);
  });
  if (builder_.ended()) return;
  bind(scope.results, results);
  take_extra_values(scope.label, std::span(results).subspan(scope.results.size()));
}

void Rewriter::rewrite_loop(const Loop& loop, bool finite) {
  Values initial = mapped(loop.initial);
  const Jump* repeat = repeat_of(loop);
  bind(loop.parameters, initial);
  if (repeat == nullptr) return rewrite_block(loop.body);

  initial.append_range(extra_values(loop.label));
  builder_.loop(initial, loop.line, finite, [&](Label label, const Values& parameters) {
    labels_[loop.label] = label;
    for (std::size_t i = 0; i < loop.parameters.size(); ++i) {
      const Value next = repeat->values[i];
      if (next != loop.parameters[i] && next != loop.initial[i]) {
        bind(loop.parameters[i], parameters[i]);
      }
    }
    take_extra_values(loop.label, std::span(parameters).subspan(loop.parameters.size()));
    rewrite_block(loop.body);
  });
}

}  // namespace whorl::ir
