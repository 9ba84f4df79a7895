#include "backend/cpu/codegen/stage_length.h"

#include <llvm/IR/Instructions.h>

#include <algorithm>
#include <cmath>
#include <queue>

#include "backend/cpu/codegen/timing.h"

namespace whorl::cpu {
namespace {

/// In cycles. The processor holds about a hundred waiting instructions, which is too few to overlap
/// longer chains than this.
constexpr int longest_chain = 48;
/// A stage may be this long to spare a short one after it.
constexpr int longest_last_chain = 62;
/// This keeps the search, and LLVM's time for a basic block, short.
constexpr int most_operations = 200;

// In operations. The speed changes little over a wide range of these.
constexpr double cost_of_loop = 10;
constexpr double cost_of_store = 3;
constexpr double cost_of_load = 0.5;

/// Follows a stage as it grows: its longest chain, and the memory traffic at its two ends.
class GrowingStage {
 public:
  GrowingStage(const GroupValues& values, Isa isa) : values_(values), isa_(isa) {}

  void add(const llvm::Instruction& instruction) {
    const InstructionTiming timing = timing_of(instruction, isa_);
    const int ready = operands_ready(instruction) + timing.latency;
    ready_at_[&instruction] = ready;
    latency_ = std::max(latency_, ready);
    operations_ += timing.unit != Unit::none ? 1 : 0;
    last_uses_.push(values_.last_use_of(&instruction));
    while (!last_uses_.empty() && last_uses_.top() <= values_.position_of(&instruction))
      last_uses_.pop();
  }

  [[nodiscard]] int latency() const { return latency_; }
  [[nodiscard]] int operations() const { return operations_; }

  /// For each operation, if the stage were to end here.
  [[nodiscard]] double overhead() const {
    const auto stores = static_cast<double>(last_uses_.size());
    return (cost_of_loop + cost_of_store * stores + cost_of_load * loads_) /
           std::max(operations_, 1);
  }

 private:
  int operands_ready(const llvm::Instruction& instruction) {
    int ready = 0;
    for (const llvm::Value* operand : instruction.operands()) {
      const Role role = values_.role_of(operand);
      const auto* source = llvm::dyn_cast<llvm::Instruction>(operand);
      if (role == Role::shared) continue;
      if (role == Role::repeated && !llvm::isa<llvm::LoadInst>(source)) {
        ready = std::max(ready, operands_ready(*source));
      } else if (source->getType()->isVectorTy() && !is_constant_read(*source)) {
        const auto [entry, is_loaded] = ready_at_.try_emplace(source, 0);
        loads_ += is_loaded ? 1 : 0;
        ready = std::max(ready, entry->second);
      }
    }
    return ready;
  }

  [[nodiscard]] bool is_constant_read(const llvm::Instruction& source) const {
    return values_.role_of(&source) == Role::repeated &&
           source.hasMetadata(llvm::LLVMContext::MD_invariant_load);
  }

  const GroupValues& values_;
  Isa isa_;
  llvm::SmallDenseMap<const llvm::Value*, int, 128> ready_at_;
  std::priority_queue<int, std::vector<int>, std::greater<>> last_uses_;  ///< Of the live values.
  int latency_ = 0;
  int operations_ = 0;
  int loads_ = 0;
};

}  // namespace

std::size_t stage_length(std::span<llvm::Instruction* const> work, const GroupValues& values,
                         Isa isa) {
  GrowingStage stage(values, isa);
  std::size_t best = 1;
  double least_overhead = HUGE_VAL;
  for (std::size_t length = 1; length <= work.size(); ++length) {
    stage.add(*work[length - 1]);
    if (stage.latency() > longest_last_chain || stage.operations() > most_operations) return best;
    if (stage.latency() <= longest_chain && stage.overhead() <= least_overhead) {
      least_overhead = stage.overhead();
      best = length;
    }
  }
  return work.size();
}

}  // namespace whorl::cpu
