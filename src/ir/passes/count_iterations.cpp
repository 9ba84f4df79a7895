#include "ir/passes/count_iterations.h"

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "ir/evaluate.h"
#include "ir/walk.h"

namespace whorl::ir {
namespace {

constexpr int most_counted_iterations = 4096;

/// The values of a loop that follow, iteration by iteration, from `given` ones through `allowed`
/// operations.
std::unordered_set<Value> follow(const Module& module, const Loop& loop,
                                 const std::function<bool(Value)>& given, bool (*allowed)(Op)) {
  const Values& next = repeat_of(loop)->values;
  std::vector<std::size_t> hopeful;
  for (std::size_t i = 0; i < next.size(); ++i) {
    if (given(loop.initial[i])) hopeful.push_back(i);
  }
  while (true) {
    std::unordered_set<Value> known;
    const auto is_known = [&](Value value) { return given(value) || known.contains(value); };
    for (const std::size_t i : hopeful) known.insert(loop.parameters[i]);
    for_each<Compute>(loop.body, [&](const Compute& compute) {
      const Definition& definition = module[compute.value];
      if (allowed(definition.op) && std::ranges::all_of(definition.inputs(), is_known)) {
        known.insert(compute.value);
      }
    });
    if (std::erase_if(hopeful, [&](std::size_t i) { return !is_known(next[i]); }) == 0)
      return known;
  }
}

/// Plays the part of a loop that is made of constants.
class Rehearsal {
 public:
  Rehearsal(const Module& module, const Loop& loop) : module_(module), loop_(loop) {
    const auto is_constant = [&](Value value) { return module[value].op == Op::constant; };
    const auto is_primitive = [](Op op) { return !is_builtin(op) && !reads_memory(op); };
    const auto known = follow(module, loop, is_constant, is_primitive);
    for (const Statement& statement : loop.body) {
      const auto* compute = std::get_if<Compute>(&statement);
      if (compute != nullptr && known.contains(compute->value)) steps_.push_back(compute->value);
      const auto* branch = std::get_if<If>(&statement);
      if (branch != nullptr && known.contains(branch->condition)) {
        exits_.push_back(branch->condition);
      }
    }
    for (std::size_t i = 0; i < loop.parameters.size(); ++i) {
      if (known.contains(loop.parameters[i])) counters_.push_back(i);
    }
  }

  std::optional<int> count() {
    const Values* arriving = &loop_.initial;
    for (int iteration = 1; iteration <= most_counted_iterations && !exits_.empty(); ++iteration) {
      play_iteration(*arriving);
      if (std::ranges::any_of(exits_, [&](Value exit) { return word(exit) != 0; }))
        return iteration;
      arriving = &repeat_of(loop_)->values;
    }
    return std::nullopt;
  }

 private:
  std::uint32_t word(Value value) { return module_.constant_bits(value).value_or(words_[value]); }

  void play_iteration(const Values& arriving) {
    std::vector<std::uint32_t> words;
    for (const std::size_t i : counters_) words.push_back(word(arriving[i]));
    for (std::size_t k = 0; k < words.size(); ++k)
      words_[loop_.parameters[counters_[k]]] = words[k];
    for (const Value step : steps_) {
      const auto [a, b, c] = module_[step].operands;
      words_[step] = evaluate(module_[step].op, word(a), word(b), word(c));
    }
  }

  const Module& module_;
  const Loop& loop_;
  std::vector<std::size_t> counters_;
  Values steps_;
  Values exits_;
  std::unordered_map<Value, std::uint32_t> words_;
};

}  // namespace

std::optional<int> count_iterations(const Module& module, const Loop& loop) {
  return repeat_of(loop) != nullptr ? Rehearsal(module, loop).count() : 1;
}

std::unordered_set<Value> known_each_iteration(const Module& module, const Loop& loop) {
  const auto per_frame = [&](Value value) { return module.per_frame(value); };
  return follow(module, loop, per_frame, [](Op) { return true; });
}

}  // namespace whorl::ir
