#include "backend/cpu/long_lived.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "ir/walk.h"

namespace whorl::cpu {
namespace {

/// Past this, compile time is no longer linear. Few real shaders have a hundred.
constexpr int most_live_values = 300;
/// In a crowded function, a value keeps a register for this many reads and writes of others.
constexpr int longest_life_in_register = 64;

struct Life {
  int birth = 0;
  int death = 0;
};

/// By the order of the text, which is near enough in loops too.
std::unordered_map<ir::Value, Life> lives_in(const ir::Module& module,
                                             const ir::Function& function) {
  std::unordered_map<ir::Value, Life> lives;
  int clock = 0;
  const auto meet = [&](ir::Value value) {
    if (module.per_frame(value)) return;
    ++clock;
    lives.try_emplace(value, Life{clock}).first->second.death = clock;
  };
  std::ranges::for_each(function.parameters, meet);
  ir::for_each_statement(function.scope.body, [&](const ir::Statement& statement) {
    ir::for_each_operand(module, statement, meet);
    std::ranges::for_each(ir::results_of(statement), meet);
  });
  // The results are all born before any is given to the caller.
  for (int round = 0; round < 2; ++round) std::ranges::for_each(function.scope.results, meet);
  return lives;
}

int most_at_once(const std::unordered_map<ir::Value, Life>& lives) {
  std::map<int, int> changes;
  for (const auto& [value, life] : lives) {
    ++changes[life.birth];
    --changes[life.death];
  }
  int most = 0;
  for (int alive = 0; const auto& [time, change] : changes) most = std::max(most, alive += change);
  return most;
}

}  // namespace

bool LongLived::any() const { return std::ranges::contains(crowded, true); }

int most_live_values_in(const ir::Module& module) {
  int most = 0;
  for (const ir::Function& function : module.functions)
    most = std::max(most, most_at_once(lives_in(module, function)));
  return most;
}

LongLived find_long_lived(const ir::Module& module) {
  LongLived found;
  for (const ir::Function& function : module.functions) {
    const auto lives = lives_in(module, function);
    found.crowded.push_back(most_at_once(lives) > most_live_values);
    if (!found.crowded.back()) continue;
    for (const auto& [value, life] : lives) {
      found.in_memory[value] = life.death - life.birth > longest_life_in_register;
    }
  }
  return found;
}

}  // namespace whorl::cpu
