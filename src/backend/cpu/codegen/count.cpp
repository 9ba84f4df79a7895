#include "backend/cpu/codegen/count.h"

#include <set>

#include "backend/cpu/row_job.h"

namespace whorl::cpu {
namespace {

llvm::Value* count_live_lanes(Vectors& vectors, const Lanes& mask) {
  llvm::IRBuilder<>& ir = vectors.ir;
  const BlockShape& shape = vectors.shape;
  llvm::Value* live = ir.getInt32(mask.empty() ? shape.lanes * shape.vectors() : 0);
  for (llvm::Value* part : mask) {
    llvm::Value* bits = ir.CreateBitCast(vectors.as_bits(part), ir.getIntNTy(shape.lanes));
    live = ir.CreateAdd(live, ir.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop,
                                                      ir.CreateZExt(bits, ir.getInt32Ty())));
  }
  return ir.CreateSIToFP(live, ir.getDoubleTy());
}

}  // namespace

void emit_count(Vectors& vectors, Memory& memory, ir::Op op, const Lanes& result,
                const Lanes& mask) {
  if (ir::traits(op).cost == 0) return;
  llvm::IRBuilder<>& ir = vectors.ir;
  const auto add = [&](std::size_t offset, llvm::Value* amount) {
    llvm::Value* counters = vectors.load_invariant(
        ir.getPtrTy(), memory.job_field(offsetof(RowJob, counters)), llvm::Align(8));
    llvm::Value* at = ir.CreateConstGEP1_64(ir.getInt8Ty(), counters, offset);
    llvm::Value* old = ir.CreateLoad(amount->getType(), at);
    const bool is_real = amount->getType()->isDoubleTy();
    ir.CreateStore(is_real ? ir.CreateFAdd(old, amount) : ir.CreateAdd(old, amount), at);
  };
  if (!Vectors::is_varying(result))
    return add(offsetof(Counters, scalar_operations), ir.getInt64(1));

  // Vectors with the same operands share one instruction.
  const std::size_t distinct = std::set<llvm::Value*>(result.begin(), result.end()).size();
  add(offsetof(Counters, vector_operations) + sizeof(std::int64_t) * ir::index_of(op),
      ir.getInt64(distinct));
  const double share = static_cast<double>(distinct) / vectors.shape.vectors();
  add(offsetof(Counters, live_lanes),
      ir.CreateFMul(count_live_lanes(vectors, mask),
                    llvm::ConstantFP::get(ir.getDoubleTy(), share)));
}

}  // namespace whorl::cpu
