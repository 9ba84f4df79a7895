#include "backend/cpu/codegen/stage_memory.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <map>
#include <vector>

#include "backend/cpu/codegen/interference.h"
#include "backend/cpu/row_job.h"

namespace whorl::cpu {
namespace {

std::vector<llvm::AllocaInst*> allocas_of(llvm::Function& function) {
  std::vector<llvm::AllocaInst*> slots;
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    if (auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) slots.push_back(slot);
  }
  return slots;
}

llvm::TypeSize size_of(const llvm::AllocaInst& slot) {
  return slot.getModule()->getDataLayout().getTypeAllocSize(slot.getAllocatedType());
}

void drop_needless_accesses(llvm::BasicBlock& block) {
  struct Content {
    llvm::Value* value = nullptr;
    llvm::StoreInst* unread_store = nullptr;
  };
  llvm::SmallDenseMap<llvm::AllocaInst*, Content, 32> contents;
  for (llvm::Instruction& access : llvm::make_early_inc_range(block)) {
    llvm::AllocaInst* slot = alloca_of(access);
    if (slot == nullptr) continue;
    Content& content = contents[slot];
    auto* store = llvm::dyn_cast<llvm::StoreInst>(&access);
    if (store != nullptr && store->getValueOperand() != content.value) {
      if (content.unread_store != nullptr) content.unread_store->eraseFromParent();
      content = {store->getValueOperand(), store};
    } else if (store != nullptr) {
      store->eraseFromParent();
    } else if (content.value != nullptr && content.value->getType() == access.getType()) {
      access.replaceAllUsesWith(content.value);
      access.eraseFromParent();
    } else {
      content = {&access};
    }
  }
}

void drop_if_never_read(llvm::AllocaInst& slot) {
  const auto is_read = [](const llvm::User* user) {
    return llvm::isa<llvm::LoadInst>(user) && !user->use_empty();
  };
  if (llvm::any_of(slot.users(), is_read)) return;
  while (!slot.use_empty()) slot.user_back()->eraseFromParent();
}

/// Chaitin's coalescing, and then a greedy colouring.
class Sharing {
 public:
  explicit Sharing(llvm::Function& function)
      : graph_(find_interference(function)), classes_(graph_.allocas.size()) {
    for (unsigned slot = 0; slot < graph_.allocas.size(); ++slot)
      members_.emplace_back(graph_.allocas.size()).set(slot);
  }

  void run() {
    std::multimap<int, Interference::Copy, std::greater<>> innermost_first;
    for (const Interference::Copy& copy : graph_.copies)
      innermost_first.emplace(copy.loop_depth, copy);
    for (const auto& [depth, copy] : innermost_first) merge(copy.from, copy.to);

    std::vector<unsigned> kept;
    for (unsigned slot = 0; slot < graph_.allocas.size(); ++slot) {
      if (classes_.findLeader(slot) != slot) continue;
      if (llvm::none_of(kept, [&](unsigned other) { return merge(other, slot); }))
        kept.push_back(slot);
    }
  }

 private:
  /// Returns whether they could be merged.
  bool merge(unsigned one, unsigned other) {
    const auto [first, second] =
        std::minmax({classes_.findLeader(one), classes_.findLeader(other)});
    if (first == second) return true;
    if (graph_.rivals[first].anyCommon(members_[second]) ||
        size_of(*graph_.allocas[first]) != size_of(*graph_.allocas[second])) {
      return false;
    }
    classes_.join(first, second);
    members_[first] |= members_[second];
    graph_.rivals[first] |= graph_.rivals[second];
    graph_.allocas[second]->replaceAllUsesWith(graph_.allocas[first]);
    return true;
  }

  Interference graph_;
  llvm::IntEqClasses classes_;  ///< The leader of each is its lowest number.
  std::vector<llvm::BitVector> members_;
};

void redirect_accesses(llvm::AllocaInst& slot, int offset, const GroupMemories& memories) {
  for (llvm::Use& use : llvm::make_early_inc_range(slot.uses())) {
    auto* access = llvm::cast<llvm::Instruction>(use.getUser());
    llvm::IRBuilder<> ir(access);
    use.set(
        ir.CreateConstInBoundsGEP1_32(ir.getInt8Ty(), memories.at(access->getParent()), offset));
  }
}

}  // namespace

void drop_needless_accesses(llvm::Function& function) {
  for (llvm::BasicBlock& block : function) drop_needless_accesses(block);
  for (llvm::AllocaInst* slot : allocas_of(function)) drop_if_never_read(*slot);
}

void share_allocas(llvm::Function& function) { Sharing(function).run(); }

int place_allocas(llvm::Function& function, const GroupMemories& memories, int used_bytes) {
  // The small ones, which are masks, come last and share their cache lines.
  std::multimap<std::uint64_t, llvm::AllocaInst*, std::greater<>> by_size;
  for (llvm::AllocaInst* slot : allocas_of(function)) by_size.emplace(size_of(*slot), slot);
  auto offset = static_cast<int>(llvm::alignTo(used_bytes, cache_line_bytes));
  for (const auto& [size, slot] : by_size) {
    if (!slot->use_empty()) {
      redirect_accesses(*slot, offset, memories);
      offset += static_cast<int>(size);
    }
    slot->eraseFromParent();
  }
  return offset;
}

}  // namespace whorl::cpu
