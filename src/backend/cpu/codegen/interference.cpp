#include "backend/cpu/codegen/interference.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace whorl::cpu {
namespace {

class Liveness {
 public:
  explicit Liveness(llvm::Function& function) : function_(function) {
    for (llvm::BasicBlock& block : function) list_accesses(block);
    found_.rivals.assign(found_.allocas.size(), llvm::BitVector(found_.allocas.size()));
    for (auto& [block, facts] : blocks_) facts.live_in.resize(found_.allocas.size());
  }

  Interference run() && {
    while (propagate()) continue;
    const llvm::LoopInfo loops{llvm::DominatorTree(function_)};
    for (llvm::BasicBlock& block : function_)
      record(block, static_cast<int>(loops.getLoopDepth(&block)));
    return std::move(found_);
  }

 private:
  struct Access {
    unsigned slot = 0;
    bool writes = false;
    /// For a store, another alloca that holds the same value.
    std::optional<unsigned> twin;
  };

  struct BlockFacts {
    std::vector<Access> accesses;
    llvm::BitVector live_in;
  };

  void list_accesses(llvm::BasicBlock& block) {
    std::vector<Access>& accesses = blocks_[&block].accesses;
    llvm::SmallDenseMap<llvm::Value*, unsigned, 32> source_of;
    llvm::SmallDenseMap<unsigned, llvm::Value*, 32> content_of;
    for (llvm::Instruction& instruction : block) {
      llvm::AllocaInst* memory = alloca_of(instruction);
      if (memory == nullptr) continue;
      const auto [entry, is_new] = numbers_.try_emplace(memory, found_.allocas.size());
      if (is_new) found_.allocas.push_back(memory);
      auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      llvm::Value* value = store != nullptr ? store->getValueOperand() : &instruction;
      Access access = {entry->second, store != nullptr};
      const auto [source, is_first] = source_of.try_emplace(value, access.slot);
      if (!is_first && content_of[source->second] == value) access.twin = source->second;
      content_of[access.slot] = value;
      accesses.push_back(access);
    }
  }

  llvm::BitVector live_out(llvm::BasicBlock& block) {
    llvm::BitVector live(found_.allocas.size());
    for (llvm::BasicBlock* next : llvm::successors(&block)) {
      if (next != &block) live |= blocks_[next].live_in;
    }
    return live;
  }

  /// Returns whether anything has changed.
  bool propagate() {
    bool changed = false;
    for (llvm::BasicBlock& block : llvm::reverse(function_)) {
      llvm::BitVector live = live_out(block);
      BlockFacts& facts = blocks_[&block];
      for (const Access& access : llvm::reverse(facts.accesses)) live[access.slot] = !access.writes;
      changed |= live != facts.live_in;
      facts.live_in = std::move(live);
    }
    return changed;
  }

  void record(llvm::BasicBlock& block, int loop_depth) {
    llvm::BitVector live = live_out(block);
    for (const Access& access : llvm::reverse(blocks_[&block].accesses)) {
      live[access.slot] = !access.writes;
      if (!access.writes) continue;
      if (access.twin) found_.copies.push_back({*access.twin, access.slot, loop_depth});
      for (const unsigned other : live.set_bits()) {
        if (other == access.twin) continue;
        found_.rivals[access.slot].set(other);
        found_.rivals[other].set(access.slot);
      }
    }
  }

  llvm::Function& function_;
  llvm::DenseMap<llvm::AllocaInst*, unsigned> numbers_;
  llvm::DenseMap<llvm::BasicBlock*, BlockFacts> blocks_;
  Interference found_;
};

}  // namespace

llvm::AllocaInst* alloca_of(llvm::Value& access) {
  return llvm::dyn_cast_or_null<llvm::AllocaInst>(llvm::getLoadStorePointerOperand(&access));
}

Interference find_interference(llvm::Function& function) { return Liveness(function).run(); }

}  // namespace whorl::cpu
