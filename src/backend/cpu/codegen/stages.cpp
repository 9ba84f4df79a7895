#include "backend/cpu/codegen/stages.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <vector>

#include "backend/cpu/codegen/group_values.h"
#include "backend/cpu/codegen/groups.h"
#include "backend/cpu/codegen/memory.h"
#include "backend/cpu/codegen/stage_length.h"
#include "backend/cpu/codegen/stage_memory.h"

namespace whorl::cpu {
namespace {

void erase_dead_code(llvm::Function& function) {
  for (llvm::BasicBlock& block : llvm::reverse(function)) {
    for (llvm::Instruction& one : llvm::make_early_inc_range(llvm::reverse(block))) {
      if (llvm::isInstructionTriviallyDead(&one)) one.eraseFromParent();
    }
  }
}

bool is_call_of_shader(const llvm::Instruction& instruction) {
  return llvm::isa<llvm::CallInst>(instruction) && !llvm::isa<llvm::IntrinsicInst>(instruction) &&
         !marker_of(instruction);
}

/// A stage may be left with nothing to do, once its copies have gone.
void bypass_if_idle(llvm::BasicBlock& stage) {
  const auto matters = [&](const llvm::Instruction& instruction) {
    return instruction.mayHaveSideEffects() || instruction.isUsedOutsideOfBlock(&stage);
  };
  if (llvm::any_of(stage, matters)) return;
  stage.getPrevNode()->getTerminator()->setSuccessor(0, stage.getNextNode());
}

class Fission {
 public:
  Fission(llvm::Function& function, Isa isa)
      : function_(function), isa_(isa), values_(function), ir_(function.getContext()) {}

  GroupMemories run() && {
    const llvm::SmallVector<llvm::BasicBlock*> blocks(llvm::make_pointer_range(function_));
    for (llvm::BasicBlock* block : blocks) cut(*block);
    for (llvm::Instruction* one : llvm::reverse(replaced_)) {
      if (one->use_empty()) one->eraseFromParent();
    }
    return std::move(memories_);
  }

 private:
  /// A stage cannot go on past a call, or past a question that all the groups must answer.
  void cut(llvm::BasicBlock& block) {
    std::vector<llvm::Instruction*> work;
    for (llvm::Instruction* one : llvm::to_vector(llvm::make_pointer_range(block))) {
      const std::optional<Marker> marker = marker_of(*one);
      if (marker == Marker::running) running_ = one;
      if (marker || values_.role_of(one) == Role::repeated) replaced_.push_back(one);
      if (values_.role_of(one) == Role::work) work.push_back(one);
      if (marker == Marker::where || one->isTerminator() || is_call_of_shader(*one)) {
        add_stages(work);
        work.clear();
      }
    }
  }

  void add_stages(std::span<llvm::Instruction* const> work) {
    while (!work.empty()) {
      const std::size_t length = stage_length(work, values_, isa_);
      add_stage(work.first(length));
      work = work.subspan(length);
    }
  }

  /// The shared instructions among the work stay behind, and so run before the loop.
  void add_stage(std::span<llvm::Instruction* const> work) {
    llvm::BasicBlock* after = work.back()->getParent();
    llvm::BasicBlock* before = after->splitBasicBlockBefore(work.back()->getNextNode());
    auto* body = llvm::BasicBlock::Create(ir_.getContext(), "", &function_, after);
    before->getTerminator()->setSuccessor(0, body);

    ir_.SetInsertPoint(before->getTerminator());
    const GroupMemory memory(ir_, function_.getArg(0));
    ir_.SetInsertPoint(body);
    llvm::PHINode* waiting = ir_.CreatePHI(ir_.getInt32Ty(), 2);
    number_ = ir_.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, waiting, ir_.getTrue());
    memories_[body] = memory.of(ir_, number_);
    in_stage_.clear();
    for (llvm::Instruction* instruction : work) move_in(*instruction);

    llvm::Value* later = ir_.CreateAnd(waiting, ir_.CreateAdd(waiting, ir_.getInt32(~0U)));
    waiting->addIncoming(running_->getOperand(0), before);
    waiting->addIncoming(later, body);
    if (marker_of(*work.back()) == Marker::where)
      collect_answers(*work.back(), ir_.CreateXor(waiting, later), *before);
    ir_.CreateCondBr(ir_.CreateIsNotNull(later), body, after);
  }

  void collect_answers(llvm::Instruction& question, llvm::Value* own_bit,
                       llvm::BasicBlock& before) {
    llvm::BasicBlock* body = ir_.GetInsertBlock();
    llvm::PHINode* so_far = llvm::IRBuilder<>(&body->front()).CreatePHI(ir_.getInt32Ty(), 2);
    llvm::Value* all_bits = ir_.CreateSExt(question.getOperand(0), ir_.getInt32Ty());
    llvm::Value* answers = ir_.CreateOr(so_far, ir_.CreateAnd(all_bits, own_bit));
    so_far->addIncoming(ir_.getInt32(0), &before);
    so_far->addIncoming(answers, body);
    question.replaceAllUsesWith(answers);
  }

  void move_in(llvm::Instruction& instruction) {
    instruction.removeFromParent();
    append(instruction);
    in_stage_[&instruction] = &instruction;
  }

  void append(llvm::Instruction& instruction) {
    for (llvm::Use& operand : instruction.operands()) operand.set(within_stage(operand.get()));
    ir_.Insert(&instruction);
  }

  /// The value, as the stage that is being built can use it.
  llvm::Value* within_stage(llvm::Value* value) {
    const Role role = values_.role_of(value);
    if (role == Role::shared) return value;
    if (llvm::Value* known = in_stage_.lookup(value)) return known;
    if (marker_of(*value) == Marker::number) return number_;
    auto* instruction = llvm::cast<llvm::Instruction>(value);
    llvm::Instruction* result = nullptr;
    if (role == Role::repeated) {
      append(*(result = instruction->clone()));
    } else {
      result = ir_.CreateAlignedLoad(value->getType(), home_of(*instruction), word_alignment);
    }
    return in_stage_[value] = result;
  }

  /// Where a value waits between stages.
  llvm::Value* home_of(llvm::Instruction& value) {
    llvm::Value*& home = homes_[&value];
    if (home == nullptr) {
      home = llvm::IRBuilder<>(&function_.getEntryBlock().front()).CreateAlloca(value.getType());
      llvm::IRBuilder<>(value.getNextNode()).CreateAlignedStore(&value, home, word_alignment);
    }
    return home;
  }

  llvm::Function& function_;
  Isa isa_;
  GroupValues values_;
  llvm::IRBuilder<> ir_;
  llvm::Instruction* running_ = nullptr;  ///< The latest Marker::running.
  std::vector<llvm::Instruction*>
      replaced_;  ///< The markers, and the originals of what is repeated.
  llvm::DenseMap<llvm::Value*, llvm::Value*> homes_;
  GroupMemories memories_;

  // Of the stage that is being built.
  llvm::Value* number_ = nullptr;
  llvm::DenseMap<llvm::Value*, llvm::Value*> in_stage_;
};

}  // namespace

int cut_into_stages(llvm::Function& function, Isa isa, int used_bytes) {
  drop_needless_accesses(function);
  erase_dead_code(function);
  const GroupMemories memories = Fission(function, isa).run();
  share_allocas(function);
  drop_needless_accesses(function);
  const int bytes = place_allocas(function, memories, used_bytes);
  erase_dead_code(function);
  for (llvm::BasicBlock& block : function) {
    if (memories.contains(&block)) bypass_if_idle(block);
  }
  llvm::EliminateUnreachableBlocks(function);
  return bytes;
}

}  // namespace whorl::cpu
