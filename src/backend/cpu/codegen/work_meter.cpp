#include "backend/cpu/codegen/work_meter.h"

#include <llvm/IR/MDBuilder.h>

#include "backend/cpu/row_job.h"

namespace whorl::cpu {

llvm::Value* WorkMeter::work_left() {
  return ir_.CreateLoad(ir_.getInt32Ty(), memory_.job_field(offsetof(RowJob, work_left)));
}

void WorkMeter::refill() {
  ir_.CreateStore(ir_.getInt32(work_budget), memory_.job_field(offsetof(RowJob, work_left)));
}

llvm::BasicBlock* WorkMeter::innermost() const {
  return loops_.empty() ? give_up_ : loops_.back().give_up;
}

void WorkMeter::enter(const ir::Loop& loop, std::int32_t iteration_cost) {
  llvm::Value* at_entry = work_left();
  auto* give_up = llvm::BasicBlock::Create(ir_.getContext(), "", give_up_->getParent());
  const llvm::IRBuilderBase::InsertPointGuard come_back(ir_);
  ir_.SetInsertPoint(give_up);
  llvm::Value* culprit = memory_.job_field(offsetof(RowJob, culprit));
  llvm::Value* named = ir_.CreateLoad(ir_.getInt32Ty(), culprit);
  llvm::Value* spent_half = ir_.CreateICmpSGT(at_entry, ir_.getInt32(work_budget / 2));
  llvm::Value* blames = ir_.CreateAnd(spent_half, ir_.CreateIsNull(named));
  ir_.CreateStore(ir_.CreateSelect(blames, ir_.getInt32(loop.line), named), culprit);
  ir_.CreateBr(innermost());
  loops_.push_back({iteration_cost, give_up});
}

void WorkMeter::charge_iteration(llvm::Value* group_count) {
  llvm::Value* cost = ir_.CreateMul(group_count, ir_.getInt32(loops_.back().iteration_cost));
  llvm::Value* work = ir_.CreateSub(work_left(), cost);
  ir_.CreateStore(work, memory_.job_field(offsetof(RowJob, work_left)));
  give_up_if_negative(work);
}

void WorkMeter::give_up_if_negative(llvm::Value* work) {
  auto* go_on = llvm::BasicBlock::Create(ir_.getContext(), "", give_up_->getParent());
  go_on->moveAfter(ir_.GetInsertBlock());
  ir_.CreateCondBr(ir_.CreateIsNeg(work), innermost(), go_on,
                   llvm::MDBuilder(ir_.getContext()).createUnlikelyBranchWeights());
  ir_.SetInsertPoint(go_on);
}

}  // namespace whorl::cpu
