#include "backend/cpu/codegen/stagger.h"

#include <llvm/ADT/SmallPtrSet.h>

#include <algorithm>

namespace whorl::cpu {
namespace {

constexpr int least_turn_cost = 3;
constexpr int most_turn_cost = 9;

using Unplaced = llvm::SmallPtrSet<llvm::Value*, 32>;

/// Moves an instruction to just after `last`, its operands first.
void place_after(llvm::Value* value, llvm::Instruction*& last, Unplaced& unplaced) {
  if (!unplaced.erase(value)) return;
  auto* instruction = llvm::cast<llvm::Instruction>(value);
  for (llvm::Value* operand : instruction->operands()) place_after(operand, last, unplaced);
  if (instruction != last) instruction->moveAfter(last);
  last = instruction;
}

}  // namespace

std::size_t turn_length(const ir::Module& module, const ir::Divergence& divergence,
                        std::span<const ir::Value> next) {
  const auto kept_after = [&](std::size_t length) {
    return std::ranges::count_if(next.first(length), [&](ir::Value value) {
      const auto reads_it = [&](ir::Value later) {
        return std::ranges::count(module[later].inputs(), value) > 0;
      };
      return divergence.varying.at(value) && std::ranges::any_of(next.subspan(length), reads_it);
    });
  };
  std::size_t best = next.size();
  auto fewest = std::ssize(next);
  int cost = 0;
  for (std::size_t length = 1; length <= next.size() && cost < most_turn_cost; ++length) {
    const ir::Value last = next[length - 1];
    if (divergence.varying.at(last)) cost += ir::traits(module[last].op).cost;
    if (cost < least_turn_cost) continue;
    if (const auto kept = kept_after(length); kept <= fewest) {
      best = length;
      fewest = kept;
    }
  }
  return best;
}

void stagger(llvm::BasicBlock& block, llvm::Instruction* last_kept,
             std::span<const Lanes> results) {
  const auto first = last_kept == nullptr ? block.begin() : std::next(last_kept->getIterator());
  llvm::SmallVector<llvm::Value*, 64> emitted;
  for (llvm::Instruction& instruction : llvm::make_range(first, block.end()))
    emitted.push_back(&instruction);
  if (emitted.empty()) return;
  Unplaced unplaced(emitted.begin(), emitted.end());
  llvm::Instruction* last = &block.back();
  for (std::size_t vector = 0; vector < most_vectors; ++vector) {
    for (const Lanes& result : results) {
      if (vector < result.size()) place_after(result[vector], last, unplaced);
    }
  }
  // What no result needs must still follow its operands.
  for (llvm::Value* value : emitted) place_after(value, last, unplaced);
}

}  // namespace whorl::cpu
