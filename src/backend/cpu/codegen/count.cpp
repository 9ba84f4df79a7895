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
  return ir.CreateZExt(live, ir.getInt64Ty());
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
    // As one instruction, it cannot be divided between stages.
    ir.CreateAtomicRMW(llvm::AtomicRMWInst::Add, at, amount, llvm::Align(8),
                       llvm::AtomicOrdering::Monotonic);
  };
  if (!Vectors::is_varying(result))
    return add(offsetof(Counters, scalar_operations), ir.getInt64(1));

  llvm::Value* groups = ir.CreateZExt(vectors.groups.count_running(), ir.getInt64Ty());
  // Vectors with the same operands share one instruction.
  const std::size_t distinct = std::set<llvm::Value*>(result.begin(), result.end()).size();
  add(offsetof(Counters, vector_operations) + sizeof(std::int64_t) * ir::index_of(op),
      ir.CreateMul(groups, ir.getInt64(distinct)));
  llvm::Value* live = ir.CreateMul(count_live_lanes(vectors, mask), ir.getInt64(distinct));
  add(offsetof(Counters, live_lanes), mask.empty() ? ir.CreateMul(live, groups) : live);
}

}  // namespace whorl::cpu
