#include "backend/cpu/codegen/vectors.h"

#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <stdexcept>

namespace whorl::cpu {

using ir::Op;
using llvm::Value;
namespace intrinsic = llvm::Intrinsic;

namespace {

llvm::Type* like(Value* shape, llvm::Type* scalar) {
  return shape->getType()->getWithNewType(scalar);
}

}  // namespace

// Only AVX-512 has mask registers. Elsewhere LLVM would keep vectors of i1 as narrow integers
// between basic blocks, and convert at each use.
llvm::Type* Vectors::type_of(ir::Type type, bool varying) const {
  llvm::Type* scalar = type == ir::Type::real ? ir.getFloatTy() : ir.getInt32Ty();
  if (type == ir::Type::boolean && (!varying || isa_ == Isa::avx512)) scalar = ir.getInt1Ty();
  return varying ? llvm::FixedVectorType::get(scalar, shape.lanes) : scalar;
}

llvm::VectorType* Vectors::words() const {
  return llvm::FixedVectorType::get(ir.getInt32Ty(), shape.lanes);
}

llvm::BasicBlock* Vectors::block_after_this() {
  llvm::BasicBlock* current = ir.GetInsertBlock();
  return llvm::BasicBlock::Create(ir.getContext(), "", current->getParent(),
                                  current->getNextNode());
}

void Vectors::go_on_at(llvm::BasicBlock* block, Value* running) {
  block->moveAfter(ir.GetInsertBlock());
  ir.SetInsertPoint(block);
  groups.run(running);
}

Value* Vectors::new_alloca(llvm::Type* type) {
  llvm::BasicBlock& entry = ir.GetInsertBlock()->getParent()->getEntryBlock();
  return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

Value* Vectors::as_bits(Value* mask) {
  if (mask->getType()->isIntOrIntVectorTy(1)) return mask;
  return ir.CreateICmpSLT(mask, llvm::Constant::getNullValue(mask->getType()));
}

Value* Vectors::as_mask(Value* bits) {
  return ir.CreateSExt(bits, type_of(ir::Type::boolean, bits->getType()->isVectorTy()));
}

Lanes Vectors::constant(ir::Type type, std::uint32_t bits) {
  if (type == ir::Type::boolean) return {ir.getInt1(bits != 0)};
  return {ir.CreateBitCast(ir.getInt32(bits), type_of(type, false))};
}

Lanes Vectors::spread(const Lanes& value) {
  if (is_varying(value)) return value;
  Value* vector = ir.CreateVectorSplat(shape.lanes, value[0]);
  return Lanes(shape.vectors(), value[0]->getType()->isIntegerTy(1) ? as_mask(vector) : vector);
}

llvm::Constant* Vectors::lane_numbers(int (*number)(int lane, int half)) {
  llvm::SmallVector<std::uint32_t, 16> numbers;
  for (int lane = 0; lane < shape.lanes; ++lane) numbers.push_back(number(lane, shape.lanes / 2));
  return llvm::ConstantDataVector::get(ir.getContext(), numbers);
}

Lanes Vectors::map(std::span<const Lanes> operands,
                   llvm::function_ref<Value*(std::array<Value*, 3>)> emit) {
  const bool varying = std::ranges::any_of(operands, is_varying);
  llvm::SmallVector<std::array<Value*, 3>, 4> inputs(varying ? shape.vectors() : 1);
  for (std::size_t k = 0; k < operands.size(); ++k) {
    const Lanes operand = varying ? spread(operands[k]) : operands[k];
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i][k] = operand[i];
  }
  Lanes result;
  for (const auto& input : inputs) {
    const std::size_t first = std::ranges::find(inputs, input) - inputs.begin();
    result.push_back(first < result.size() ? result[first] : emit(input));
  }
  return result;
}

/// AVX2 cannot broadcast within an instruction, so LLVM would give each constant a register. A
/// whole vector in memory can be an operand as it is.
Value* Vectors::from_memory_if_constant(Value* value) {
  auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(value);
  if (constant == nullptr || !constant->getType()->isVectorTy() || constant->isNullValue())
    return value;
  llvm::GlobalVariable*& stored = constants_[constant];
  if (stored == nullptr) {
    stored = new llvm::GlobalVariable(*ir.GetInsertBlock()->getModule(), constant->getType(), true,
                                      llvm::GlobalValue::PrivateLinkage, constant);
    stored->setAlignment(llvm::Align(32));
  }
  return load_invariant(constant->getType(), stored, llvm::Align(32));
}

Value* Vectors::load_invariant(llvm::Type* type, Value* address, llvm::Align alignment) {
  auto* read = ir.CreateAlignedLoad(type, address, alignment);
  read->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(ir.getContext(), {}));
  return read;
}

Lanes Vectors::compute(Op op, std::span<const Lanes> operands) {
  const bool stores_constants = isa_ == Isa::avx2 && op <= Op::greater;
  return map(operands, [&](std::array<Value*, 3> x) {
    if (stores_constants) {
      for (Value*& operand : x) operand = from_memory_if_constant(operand);
    }
    return emit(op, x[0], x[1], x[2]);
  });
}

Value* Vectors::emit(Op op, Value* a, Value* b, Value* c) {
  if (op <= Op::max_number) return emit_real(op, a, b, c);
  if (op >= Op::iadd && op <= Op::umin) return emit_integer(op, a, b);
  // clang-format off
  switch (op) {
    case Op::both: return ir.CreateAnd(a, b);
    case Op::either: return ir.CreateOr(a, b);
    case Op::differ: return ir.CreateXor(a, b);
    case Op::invert: return ir.CreateNot(a);
    case Op::pick: return ir.CreateSelect(as_bits(a), b, c);
    case Op::from_int: return ir.CreateSIToFP(a, like(a, ir.getFloatTy()));
    case Op::from_uint: return ir.CreateUIToFP(a, like(a, ir.getFloatTy()));
    case Op::narrow_to_int: return ir.CreateFPToSI(a, like(a, ir.getInt32Ty()));
    case Op::narrow_to_uint: return ir.CreateFPToUI(a, like(a, ir.getInt32Ty()));
    case Op::as_real: return ir.CreateBitCast(a, like(a, ir.getFloatTy()));
    case Op::as_integer: return ir.CreateBitCast(a, like(a, ir.getInt32Ty()));
    default: return as_mask(emit_comparison(op, a, b));
  }
  // clang-format on
}

// No fast-math flags: LLVM must round exactly as ir::evaluate does.
Value* Vectors::emit_real(Op op, Value* a, Value* b, Value* c) {
  // clang-format off
  switch (op) {
    case Op::fadd: return ir.CreateFAdd(a, b);
    case Op::fsub: return ir.CreateFSub(a, b);
    case Op::fmul: return ir.CreateFMul(a, b);
    case Op::fdiv: return ir.CreateFDiv(a, b);
    case Op::fma: return ir.CreateIntrinsic(intrinsic::fma, {a->getType()}, {a, b, c});
    case Op::fneg: return ir.CreateFNeg(a);
    case Op::fabs: return ir.CreateUnaryIntrinsic(intrinsic::fabs, a);
    case Op::sqrt: return ir.CreateUnaryIntrinsic(intrinsic::sqrt, a);
    case Op::floor: return ir.CreateUnaryIntrinsic(intrinsic::floor, a);
    case Op::ceil: return ir.CreateUnaryIntrinsic(intrinsic::ceil, a);
    case Op::trunc: return ir.CreateUnaryIntrinsic(intrinsic::trunc, a);
    case Op::round_even: return ir.CreateUnaryIntrinsic(intrinsic::nearbyint, a);
    case Op::log_edges: return log_edges(a, b);
    case Op::lesser: return ir.CreateSelect(ir.CreateFCmpOLT(a, b), a, b);
    case Op::greater: return ir.CreateSelect(ir.CreateFCmpOGT(a, b), a, b);
    case Op::min_number: case Op::max_number: return number_of(op == Op::max_number, a, b);
    default: throw std::logic_error("not a primitive on floats");
  }
  // clang-format on
}

Value* Vectors::emit_integer(Op op, Value* a, Value* b) {
  // clang-format off
  switch (op) {
    case Op::iadd: return ir.CreateAdd(a, b);
    case Op::isub: return ir.CreateSub(a, b);
    case Op::imul: return ir.CreateMul(a, b);
    case Op::udiv: return divide(a, b);
    case Op::bit_and: return ir.CreateAnd(a, b);
    case Op::bit_or: return ir.CreateOr(a, b);
    case Op::bit_xor: return ir.CreateXor(a, b);
    case Op::shl: return ir.CreateShl(a, ir.CreateAnd(b, 31));
    case Op::shr: return ir.CreateLShr(a, ir.CreateAnd(b, 31));
    case Op::sar: return ir.CreateAShr(a, ir.CreateAnd(b, 31));
    case Op::smin: return ir.CreateBinaryIntrinsic(intrinsic::smin, a, b);
    case Op::smax: return ir.CreateBinaryIntrinsic(intrinsic::smax, a, b);
    default: return ir.CreateBinaryIntrinsic(intrinsic::umin, a, b);
  }
  // clang-format on
}

Value* Vectors::emit_comparison(Op op, Value* a, Value* b) {
  // clang-format off
  switch (op) {
    case Op::flt: return ir.CreateFCmpOLT(a, b);
    case Op::fle: return ir.CreateFCmpOLE(a, b);
    case Op::feq: return ir.CreateFCmpOEQ(a, b);
    case Op::fne: return ir.CreateFCmpUNE(a, b);
    case Op::ieq: return ir.CreateICmpEQ(a, b);
    case Op::ine: return ir.CreateICmpNE(a, b);
    case Op::slt: return ir.CreateICmpSLT(a, b);
    case Op::sle: return ir.CreateICmpSLE(a, b);
    case Op::ult: return ir.CreateICmpULT(a, b);
    case Op::ule: return ir.CreateICmpULE(a, b);
    default: throw std::logic_error("not a primitive");
  }
  // clang-format on
}

/// Only code for AVX-512 has these operations.
Value* Vectors::number_of(bool greatest, Value* a, Value* b) {
  if (!a->getType()->isVectorTy()) return greatest ? ir.CreateMaxNum(a, b) : ir.CreateMinNum(a, b);
  constexpr int with_its_own_sign = 4;
  return ir.CreateIntrinsic(intrinsic::x86_avx512_mask_range_ps_512, {},
                            {a, b, ir.getInt32(with_its_own_sign + (greatest ? 1 : 0)), a,
                             ir.getInt16(0xffff), ir.getInt32(4)});
}

Value* Vectors::log_edges(Value* x, Value* inside) {
  llvm::Type* type = x->getType();
  if (isa_ == Isa::avx512 && type->isVectorTy()) {
    // One digit for each class of x, from the right: NaN twice, 0, 1, -inf, inf, negative,
    // positive. 0 keeps `inside`; 3, 4 and 5 give NaN, -inf and inf.
    Value* responses = llvm::ConstantInt::get(words(), 0x03530433);
    return ir.CreateIntrinsic(
        intrinsic::x86_avx512_mask_fixupimm_ps_512, {},
        {inside, x, responses, ir.getInt32(0), ir.getInt16(0xffff), ir.getInt32(4)});
  }
  Value* zero = llvm::Constant::getNullValue(type);
  Value* infinity = llvm::ConstantFP::getInfinity(type);
  Value* high = ir.CreateSelect(ir.CreateFCmpOEQ(x, infinity), x, inside);
  Value* low = ir.CreateSelect(ir.CreateFCmpOEQ(x, zero), ir.CreateFNeg(infinity), high);
  // A word of all ones is a NaN.
  llvm::Type* bits = like(x, ir.getInt32Ty());
  Value* undefined = ir.CreateSExt(ir.CreateFCmpULT(x, zero), bits);
  return ir.CreateBitCast(ir.CreateOr(ir.CreateBitCast(low, bits), undefined), type);
}

/// Vectors have no integer division. A constant divisor becomes a multiplication; for any other,
/// the quotient of two doubles truncates to the exact answer.
Value* Vectors::divide(Value* a, Value* b) {
  llvm::Type* type = a->getType();
  Value* is_zero = ir.CreateIsNull(b);
  Value* divisor = ir.CreateSelect(is_zero, llvm::ConstantInt::get(type, 1), b);
  llvm::Type* wide = like(a, ir.getDoubleTy());
  Value* quotient =
      llvm::isa<llvm::Constant>(b) || !type->isVectorTy()
          ? ir.CreateUDiv(a, divisor)
          : ir.CreateFPToUI(ir.CreateFDiv(ir.CreateUIToFP(a, wide), ir.CreateUIToFP(divisor, wide)),
                            type);
  return ir.CreateSelect(is_zero, llvm::Constant::getAllOnesValue(type), quotient);
}

/// Each lane takes the lane whose number is its own with some bits changed.
Value* Vectors::shuffle(Value* vector, int set, int cleared, int flipped) {
  llvm::SmallVector<int, 16> from;
  for (int lane = 0; lane < shape.lanes; ++lane)
    from.push_back(((lane | set) & ~cleared) ^ flipped);
  return ir.CreateShuffleVector(vector, from);
}

Lanes Vectors::derivative(const Lanes& value, bool along_x, const Lanes& mask) {
  const int along = along_x ? 1 : shape.lanes / 2;
  const int beside = along_x ? shape.lanes / 2 : 1;
  Lanes difference = map(std::array{spread(value)}, [&](std::array<Value*, 3> x) {
    Value* first = shuffle(x[0], 0, along, 0);
    return ir.CreateFSub(shuffle(x[0], along, 0, 0), first);
  });
  if (mask.empty()) return difference;
  return map(std::array{difference, mask}, [&](std::array<Value*, 3> x) {
    Value* here = ir.CreateSExt(x[1], words());
    Value* whole = as_bits(ir.CreateAnd(here, shuffle(here, 0, 0, along)));
    Value* own = ir.CreateSelect(whole, x[0], llvm::Constant::getNullValue(x[0]->getType()));
    return ir.CreateSelect(whole, x[0], shuffle(own, 0, 0, beside));
  });
}

Lanes Vectors::within(const Lanes& mask, const Lanes& condition) {
  return mask.empty() ? condition : compute(Op::both, std::array{mask, condition});
}

Lanes Vectors::blend(const Lanes& mask, const Lanes& inside, const Lanes& outside) {
  return mask.empty() ? spread(inside) : compute(Op::pick, std::array{mask, inside, outside});
}

Value* Vectors::groups_with(const Lanes& mask) {
  Value* all = mask[0];
  for (Value* more : llvm::ArrayRef(mask).drop_front()) all = ir.CreateOr(all, more);
  return groups.where(
      ir.CreateIsNotNull(ir.CreateBitCast(as_bits(all), ir.getIntNTy(shape.lanes))));
}

Value* Vectors::unlike_first(std::span<const Lanes> values, const Lanes& mask) {
  Value* none = llvm::Constant::getNullValue(words());
  const auto bits = [&](Value* vector) {
    return vector->getType()->isFPOrFPVectorTy() ? ir.CreateBitCast(vector, words())
                                                 : ir.CreateSExt(vector, words());
  };
  Value* all = none;
  for (int i = 1; i < shape.vectors(); ++i) {
    Value* changed = none;
    for (const Lanes& value : values) {
      if (value[i] != value[0])
        changed = ir.CreateOr(ir.CreateXor(bits(value[i]), bits(value[0])), changed);
    }
    Value* more = ir.CreateOr(changed, all);
    all = mask.empty() ? more : ir.CreateSelect(as_bits(mask[i]), more, all);
  }
  return ir.CreateIsNotNull(all);
}

std::vector<Lanes> Vectors::unless(Value* hard, Way quick, Way general) {
  std::vector<Lanes> slots;
  const auto keep = [&](const std::vector<Lanes>& results) {
    slots.resize(results.size());
    for (std::size_t k = 0; k < results.size(); ++k) {
      for (std::size_t i = 0; i < results[k].size(); ++i) {
        if (slots[k].size() == i) slots[k].push_back(new_alloca(results[k][i]->getType()));
        ir.CreateStore(results[k][i], slots[k][i]);
      }
    }
  };
  Value* all = groups.running();
  Value* slow = groups_with({hard});
  Value* fast = ir.CreateXor(all, slow);
  const std::array blocks = {block_after_this(), block_after_this(), block_after_this()};
  const auto [quick_block, general_block, after] = blocks;
  ir.CreateCondBr(ir.CreateIsNotNull(fast), quick_block, general_block);
  go_on_at(quick_block, fast);
  keep(quick());
  if (groups.are_several()) {
    ir.CreateCondBr(ir.CreateIsNotNull(slow), general_block, after);
  } else {
    ir.CreateBr(after);
  }
  go_on_at(general_block, slow);
  keep(general());
  ir.CreateBr(after);
  go_on_at(after, all);
  for (Lanes& result : slots) {
    for (Value*& part : result)
      part = ir.CreateLoad(llvm::cast<llvm::AllocaInst>(part)->getAllocatedType(), part);
  }
  return slots;
}

Lanes Vectors::to_words(const Lanes& value, ir::Type type) {
  return map(std::span(&value, 1), [&](std::array<Value*, 3> x) {
    llvm::Type* word = like(x[0], ir.getInt32Ty());
    return type == ir::Type::boolean ? ir.CreateZExt(as_bits(x[0]), word)
                                     : ir.CreateBitCast(x[0], word);
  });
}

Lanes Vectors::from_words(const Lanes& value, ir::Type type) {
  return map(std::span(&value, 1), [&](std::array<Value*, 3> x) {
    return type == ir::Type::boolean ? as_mask(ir.CreateIsNotNull(x[0]))
                                     : ir.CreateBitCast(x[0], type_of(type, is_varying(value)));
  });
}

}  // namespace whorl::cpu
