#include "backend/cpu/codegen/group_values.h"

#include <llvm/IR/Instructions.h>

#include <algorithm>

#include "backend/cpu/codegen/groups.h"
#include "backend/cpu/codegen/interference.h"

namespace whorl::cpu {
namespace {

/// These become part of the instruction that uses them.
bool folds_into_user(const llvm::Instruction& instruction) {
  if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction))
    return shuffle->isZeroEltSplat();
  if (llvm::isa<llvm::InsertElementInst>(instruction))
    return llvm::isa<llvm::UndefValue>(instruction.getOperand(0));
  if (llvm::isa<llvm::BitCastInst>(instruction)) return true;
  return llvm::isa<llvm::GetElementPtrInst>(instruction) ||
         instruction.getOpcode() == llvm::Instruction::FNeg;
}

bool reads_constant(const llvm::Instruction& instruction) {
  return instruction.hasMetadata(llvm::LLVMContext::MD_invariant_load) &&
         !instruction.getType()->isPointerTy();
}

}  // namespace

GroupValues::GroupValues(llvm::Function& function) {
  int position = 0;
  for (llvm::BasicBlock& block : function) {
    for (llvm::Instruction& instruction : block) {
      Facts facts = classify(instruction);
      facts.position = ++position;
      facts_[&instruction] = facts;
    }
  }
  find_last_uses(function);
}

GroupValues::Facts GroupValues::classify(llvm::Instruction& instruction) const {
  const std::optional<Marker> marker = marker_of(instruction);
  if (marker == Marker::number) return {Role::repeated, true, true};
  if (marker == Marker::where) return {Role::work};
  if (llvm::isa<llvm::AllocaInst>(instruction)) return {Role::shared, true};

  bool differs = false;
  bool of_addresses = true;
  for (const llvm::Value* operand : instruction.operands()) {
    const Facts facts = facts_.lookup(operand);
    differs |= facts.differs;
    of_addresses &= facts.is_address || !facts.differs;
  }
  const bool folds = folds_into_user(instruction);
  if (!differs) return {folds || reads_constant(instruction) ? Role::repeated : Role::shared};
  const bool is_address =
      of_addresses && instruction.getType()->isIntOrPtrTy() && !instruction.mayReadOrWriteMemory();
  const bool reads_slot =
      llvm::isa<llvm::LoadInst>(instruction) && alloca_of(instruction) != nullptr;
  return {folds || is_address || reads_slot ? Role::repeated : Role::work, true, is_address};
}

void GroupValues::find_last_uses(llvm::Function& function) {
  llvm::DenseMap<const llvm::Value*, int> next_store;
  for (llvm::BasicBlock& block : llvm::reverse(function)) {
    for (llvm::Instruction& instruction : llvm::reverse(block)) {
      Facts& facts = facts_[&instruction];
      const llvm::Value* slot = alloca_of(instruction);
      if (llvm::isa<llvm::StoreInst>(instruction)) next_store[slot] = facts.position;
      // A slot cannot be read again once it has been overwritten.
      const int overwritten = slot != nullptr ? next_store.lookup(slot) : 0;
      if (overwritten != 0 && overwritten < facts.last_use) facts.role = Role::work;

      const int use = facts.role == Role::repeated ? facts.last_use : facts.position;
      for (const llvm::Value* operand : instruction.operands()) {
        const auto found = facts_.find(operand);
        if (found != facts_.end()) found->second.last_use = std::max(found->second.last_use, use);
      }
    }
  }
}

}  // namespace whorl::cpu
