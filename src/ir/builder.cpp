#include "ir/builder.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "ir/limits.h"
#include "ir/simplify.h"
#include "ir/walk.h"

namespace whorl::ir {
namespace {

/// The most that both sides of a branch may cost for it to become picks. A branch that every pixel
/// takes alike is nearly free, so it must cost less.
constexpr int flatten_cost = 20;
constexpr int flatten_per_frame_cost = 4;

bool is_compute(const Statement& statement) { return std::holds_alternative<Compute>(statement); }

const Jump* as_jump_to(const Statement& statement, Label label) {
  const auto* jump = std::get_if<Jump>(&statement);
  return jump != nullptr && jump->label == label ? jump : nullptr;
}

void append(Block& block, Block&& more) { std::ranges::move(more, std::back_inserter(block)); }

}  // namespace

Value Builder::constant(Type type, std::uint32_t bits) {
  return module_.intern({.op = Op::constant, .type = type, .bits = bits});
}

Value Builder::real(float value) {
  return constant(Type::real, std::bit_cast<std::uint32_t>(value));
}

Values Builder::zeros(std::span<const Type> types) {
  Values values(types.size());
  std::ranges::transform(types, values.begin(), [&](Type type) { return constant(type, 0); });
  return values;
}

Value Builder::uniform(Type type, int word) {
  return module_.intern({.op = Op::uniform, .type = type, .bits = static_cast<unsigned>(word)});
}

Values Builder::fresh(std::span<const Type> types) {
  Values values(types.size());
  std::ranges::transform(types, values.begin(), [&](Type t) { return module_.add({.type = t}); });
  return values;
}

Value Builder::compute(Op op, Value a, Value b, Value c) {
  const Type type = op == Op::pick ? module_[b].type : traits(op).result;
  return compute({.op = op, .type = type, .operands = {a, b, c}});
}

Value Builder::compute(Definition definition) {
  auto& [a, b, c] = definition.operands;
  // Constants go last, and then per-frame values, so that rules need look only there.
  const auto rank = [&](Value value) {
    return std::tuple(module_[value].op == Op::constant, module_.per_frame(value), value);
  };
  if (traits(definition.op).commutes && rank(a) > rank(b)) std::swap(a, b);
  if (const auto simpler = simplify(*this, definition)) return *simpler;
  if (module_.per_frame(a) && module_.per_frame(b) && module_.per_frame(c)) {
    return module_.intern(definition);
  }
  const auto [entry, is_new] = visible_.try_emplace(definition);
  if (is_new) {
    entry->second = module_.add(definition);
    block_.emplace_back(Compute{entry->second});
  }
  return entry->second;
}

Value Builder::choose(Values entries, Value index) {
  // An index made of two may step over members of other types, which it never lands on.
  const Value first = entries[0];
  const auto is_foreign = [&](Value entry) { return module_[entry].type != module_[first].type; };
  std::ranges::replace_if(entries, is_foreign, first);
  if (const auto known = module_.constant_bits(index)) {
    return entries[std::min<std::size_t>(*known, entries.size() - 1)];
  }
  if (std::ranges::count(entries, first) == std::ssize(entries)) return first;
  if (entries.size() > 2 &&
      std::ranges::all_of(entries, [&](Value entry) { return module_.per_frame(entry); })) {
    return compute({Op::lookup, module_[first].type, module_.intern_table(entries), {index}});
  }
  Value chosen = first;
  for (int i = 1; i < std::ssize(entries); ++i) {
    chosen = pick(compute(Op::ieq, index, integer(i)), entries[i], chosen);
  }
  return chosen;
}

Address Builder::settle(Address address) const {
  const auto index = module_.constant_bits(address.index);
  if (!index) return address;
  const int element = static_cast<int>(std::min<std::uint32_t>(*index, address.count - 1));
  return {.variable = address.variable, .offset = address.offset + element * address.stride};
}

Value Builder::load(Address address) {
  const Value result = module_.add({.type = module_[address.variable].words[address.offset]});
  block_.emplace_back(Load{result, settle(address)});
  return result;
}

void Builder::store(Address address, Value value) {
  block_.emplace_back(Store{settle(address), value});
  operation_limit.check(std::ssize(block_));
}

Value Builder::derivative(Value operand, Axis axis) {
  if (module_.per_frame(operand)) return real(0);
  const Value result = module_.add({});
  block_.emplace_back(Derivative{result, operand, axis});
  return result;
}

std::array<Value, 4> Builder::sample(const SampleRequest& request) {
  Sample sample{.request = request};
  for (Value& result : sample.results) result = module_.add({.type = request.result});
  block_.emplace_back(sample);
  return sample.results;
}

Values Builder::call(FunctionId callee, Values arguments, std::span<const Type> results) {
  Values values = fresh(results);
  block_.emplace_back(Call{callee, std::move(arguments), values});
  return values;
}

bool Builder::ended() const {
  return !block_.empty() && (std::holds_alternative<Jump>(block_.back()) ||
                             std::holds_alternative<Loop>(block_.back()));
}

void Builder::jump(Label label, Values values) {
  const auto scope = std::ranges::find_last(scopes_, label, &OpenScope::label);
  if (!scope.empty()) note_jump(scope.front(), values);
  block_.emplace_back(Jump{label, std::move(values)});
}

void Builder::note_jump(OpenScope& scope, const Values& values) {
  if (scope.jumps++ == 0) {
    const bool in_own_block = scope.depth == std::ssize(outer_sizes_);
    scope.first_exit = in_own_block ? block_.size() : outer_sizes_[scope.depth];
    scope.types = module_.types_of(values);
    scope.agreed = values;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (scope.agreed[i] != values[i]) scope.agreed[i] = Value::none;
  }
}

void Builder::forget(std::span<const Statement> statements) {
  for (const Statement& statement : statements) {
    if (const auto* compute = std::get_if<Compute>(&statement)) {
      const auto entry = visible_.find(module_[compute->value]);
      if (entry != visible_.end() && entry->second == compute->value) visible_.erase(entry);
    }
  }
}

Block Builder::nested(const std::function<void()>& body) {
  outer_sizes_.push_back(block_.size());
  nesting_limit.check(std::ssize(outer_sizes_));
  Block outer = std::exchange(block_, {});
  body();
  forget(block_);
  outer_sizes_.pop_back();
  return std::exchange(block_, std::move(outer));
}

Block Builder::take_from(std::size_t first) {
  const auto begin = block_.begin() + static_cast<std::ptrdiff_t>(first);
  Block taken(std::make_move_iterator(begin), std::make_move_iterator(block_.end()));
  block_.erase(begin, block_.end());
  for (OpenScope& scope : scopes_) {
    if (scope.jumps > 0 && scope.depth == std::ssize(outer_sizes_)) {
      scope.first_exit = std::min(scope.first_exit, first);
    }
  }
  return taken;
}

void Builder::when(Value condition, const std::function<void()>& body) {
  if (const auto known = module_.constant_bits(condition)) {
    if (*known != 0) body();
    return;
  }
  Block inner = nested(body);
  block_.emplace_back(If{condition, std::move(inner)});
}

void Builder::loop(Values initial, int line, bool finite,
                   const std::function<void(Label, const Values&)>& body) {
  Loop loop{.label = module_.add_label(),
            .parameters = fresh(module_.types_of(initial)),
            .initial = std::move(initial),
            .line = line,
            .finite = finite};
  loop.body = nested([&] { body(loop.label, loop.parameters); });
  block_.emplace_back(std::move(loop));
}

// A scope's statements go straight into the current block. Only when it closes are those from its
// first exit onwards wrapped, so values before that stay visible after it.
Values Builder::scope(const std::function<void(Label)>& body) {
  const Label label = module_.add_label();
  scopes_.push_back({.label = label,
                     .depth = static_cast<int>(outer_sizes_.size()),
                     .first_inner_value = module_.value_count()});
  nesting_limit.check(std::ssize(scopes_));
  body(label);
  OpenScope scope = std::move(scopes_.back());
  scopes_.pop_back();
  if (scope.jumps == 0) return {};
  while (scope.jumps > 1 && flatten_last_branch(scope)) --scope.jumps;
  if (scope.jumps == 1) bring_only_exit_to_end(scope);
  return close(scope);
}

/// `if c {A; exit a}; B; exit b` becomes `A; B; exit pick(c, a, b)` where A and B are cheap.
bool Builder::flatten_last_branch(const OpenScope& scope) {
  const Jump* last = as_jump_to(block_.back(), scope.label);
  if (last == nullptr) return false;
  const auto after = std::find_if_not(block_.rbegin() + 1, block_.rend(), is_compute).base();
  auto* branch = after == block_.begin() ? nullptr : std::get_if<If>(&after[-1]);
  const Jump* early = branch != nullptr ? as_jump_to(branch->body.back(), scope.label) : nullptr;
  if (early == nullptr) return false;
  const std::span taken(branch->body.begin(), branch->body.end() - 1);
  if (!std::ranges::all_of(taken, is_compute)) return false;

  const Value condition = branch->condition;
  const bool per_frame = module_.per_frame(condition);
  std::int64_t cost = cost_of(module_, taken) + cost_of(module_, {after, block_.end() - 1});
  for (std::size_t i = 0; per_frame && i < last->values.size(); ++i) {
    const Value yes = early->values[i];
    const Value no = last->values[i];
    if (yes != no && !(module_.per_frame(yes) && module_.per_frame(no))) ++cost;
  }
  if (cost > (per_frame ? flatten_per_frame_cost : flatten_cost)) return false;

  const Values yes = early->values;
  Values values = last->values;
  Block inner = std::move(branch->body);
  inner.pop_back();
  block_.pop_back();
  block_.erase(after - 1);
  append(block_, std::move(inner));
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = pick(condition, yes[i], values[i]);
  block_.emplace_back(Jump{scope.label, std::move(values)});
  return true;
}

/// `if c {A; exit}; B` becomes `if !c {B}; A; exit`, after which the scope is not needed.
void Builder::bring_only_exit_to_end(const OpenScope& scope) {
  const auto* branch = std::get_if<If>(&block_[scope.first_exit]);
  if (branch == nullptr || as_jump_to(branch->body.back(), scope.label) == nullptr) return;
  Block rest = take_from(scope.first_exit);
  If taken = std::get<If>(std::move(rest.front()));
  rest.erase(rest.begin());
  forget(rest);
  const Value otherwise = compute(Op::invert, taken.condition);
  block_.emplace_back(If{otherwise, std::move(rest)});
  append(block_, std::move(taken.body));
}

Values Builder::close(const OpenScope& scope) {
  if (scope.jumps == 1 && as_jump_to(block_.back(), scope.label) != nullptr) {
    Values values = std::get<Jump>(std::move(block_.back())).values;
    block_.pop_back();
    return values;
  }
  Block body = take_from(scope.first_exit);
  forget(body);
  Values results = fresh(scope.types);
  block_.emplace_back(Scope{scope.label, results, std::move(body)});
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Value agreed = scope.agreed[i];
    const bool outside = module_.per_frame(agreed) || index_of(agreed) < scope.first_inner_value;
    if (agreed != Value::none && outside) results[i] = agreed;
  }
  return results;
}

Scope Builder::function_body(std::span<const Type> results,
                             const std::function<void(Label)>& body) {
  Scope whole{.label = module_.add_label(), .results = fresh(results)};
  whole.body = nested([&] {
    Values values = scope(body);
    if (!ended()) jump(whole.label, std::move(values));
  });
  return whole;
}

}  // namespace whorl::ir
