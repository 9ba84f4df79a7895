#include "backend/cpu/codegen/timing.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace whorl::cpu {
namespace {

constexpr InstructionTiming folded = {Unit::none, 0};

/// A comparison and a select of the same operands become one instruction.
bool is_min_or_max(const llvm::Value& value) {
  const auto* select = llvm::dyn_cast<llvm::SelectInst>(&value);
  if (select == nullptr) return false;
  const auto* test = llvm::dyn_cast<llvm::FCmpInst>(select->getCondition());
  return test != nullptr && test->getOperand(0) == select->getTrueValue() &&
         test->getOperand(1) == select->getFalseValue();
}

/// Without mask registers, a blend reads the sign bits itself.
bool tests_sign(const llvm::ICmpInst& test) {
  return test.getPredicate() == llvm::CmpInst::ICMP_SLT &&
         llvm::isa<llvm::ConstantAggregateZero>(test.getOperand(1));
}

InstructionTiming timing_of(const llvm::IntrinsicInst& call) {
  // clang-format off
  switch (call.getIntrinsicID()) {
    case llvm::Intrinsic::fma: return {Unit::multiplier, 4};
    case llvm::Intrinsic::sqrt: return {Unit::divider, 16, 9};
    case llvm::Intrinsic::masked_gather: return {Unit::divider, 40, 40};
    case llvm::Intrinsic::x86_avx512_mask_range_ps_512: return {Unit::adder, 2};
    case llvm::Intrinsic::fabs: return {};
    default: return {Unit::adder, 3};
  }
  // clang-format on
}

}  // namespace

InstructionTiming timing_of(const llvm::Instruction& instruction, Isa isa) {
  using llvm::Instruction;
  if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) return timing_of(*call);
  const int comparison = isa == Isa::avx512 ? 5 : 2;
  switch (instruction.getOpcode()) {
    case Instruction::FMul:
    case Instruction::Mul:
      return {Unit::multiplier, 3};
    case Instruction::FAdd:
    case Instruction::FSub:
      return {Unit::adder, 2};
    case Instruction::SIToFP:
    case Instruction::FPToSI:
      return {Unit::adder, 3};
    case Instruction::FDiv:
      return {Unit::divider, 11, 5};
    case Instruction::FCmp:
      if (instruction.hasOneUse() && is_min_or_max(*instruction.user_back())) return folded;
      return {Unit::adder, comparison};
    case Instruction::ICmp:
      if (isa != Isa::avx512 && tests_sign(llvm::cast<llvm::ICmpInst>(instruction))) return folded;
      return {Unit::any_pipe, comparison};
    case Instruction::Select:
      return {is_min_or_max(instruction) ? Unit::adder : Unit::any_pipe, 2};
    case Instruction::ShuffleVector:
      if (llvm::cast<llvm::ShuffleVectorInst>(instruction).isZeroEltSplat()) return folded;
      return {Unit::any_pipe, 4};
    case Instruction::Load:
      if (instruction.hasMetadata(llvm::LLVMContext::MD_invariant_load)) return folded;
      return {Unit::memory, 4};
    case Instruction::Store:
      return {Unit::memory, 1};
    case Instruction::BitCast:
    case Instruction::FNeg:
    case Instruction::SExt:
    case Instruction::GetElementPtr:
    case Instruction::InsertElement:
      return folded;
    default:
      return {};
  }
}

}  // namespace whorl::cpu
