#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/IRBuilder.h>

#include <array>
#include <span>
#include <vector>

#include "backend/cpu/block_shape.h"
#include "backend/cpu/codegen/groups.h"
#include "ir/ops.h"

namespace whorl::cpu {

/// One IR value in LLVM: a single scalar if it is uniform, otherwise each vector of the group.
using Lanes = llvm::SmallVector<llvm::Value*, 8>;

inline const llvm::Align word_alignment(4);

/// Emits straight-line code for a group of pixels, one instruction for each vector.
/// The vectors do not depend on each other, so they hide each other's latency.
///
/// A varying boolean is a mask. An empty Lanes, as a mask, means every lane.
class Vectors {
 public:
  Vectors(llvm::IRBuilder<>& builder, Isa isa, BlockShape block)
      : ir(builder), shape(block), groups(builder, block.groups()), isa_(isa) {}

  llvm::IRBuilder<>& ir;
  const BlockShape shape;
  Groups groups;

  [[nodiscard]] Isa isa() const { return isa_; }
  [[nodiscard]] llvm::Type* type_of(ir::Type type, bool varying) const;
  [[nodiscard]] llvm::VectorType* words() const;
  static bool is_varying(const Lanes& value) { return value[0]->getType()->isVectorTy(); }

  llvm::BasicBlock* block_after_this();
  /// Moves the block to after the current one, and emits into it for this set of groups.
  void go_on_at(llvm::BasicBlock* block, llvm::Value* running);
  llvm::Value* new_alloca(llvm::Type* type);

  Lanes constant(ir::Type type, std::uint32_t bits);
  /// The value in every lane, if it is not varying already.
  Lanes spread(const Lanes& value);
  llvm::Constant* lane_numbers(int (*number)(int lane, int half));

  /// Any primitive.
  Lanes compute(ir::Op op, std::span<const Lanes> operands);
  Lanes derivative(const Lanes& value, bool along_x, const Lanes& mask);

  Lanes every_lane() { return spread(constant(ir::Type::boolean, 1)); }
  Lanes within(const Lanes& mask, const Lanes& condition);
  Lanes blend(const Lanes& mask, const Lanes& inside, const Lanes& outside);
  /// The set of the running groups that have a lane in the mask.
  llvm::Value* groups_with(const Lanes& mask);
  /// The lanes in which some value, where it is live, has other bits than in its first vector.
  llvm::Value* unlike_first(std::span<const Lanes> values, const Lanes& mask);

  /// Emits two ways of computing the same values, in this order. A group takes the general way if
  /// it has a lane in the mask `hard`.
  using Way = llvm::function_ref<std::vector<Lanes>()>;
  std::vector<Lanes> unless(llvm::Value* hard, Way quick, Way general);

  /// To and from the form that memory holds: integers, with 0 or 1 for a boolean.
  Lanes to_words(const Lanes& value, ir::Type type);
  Lanes from_words(const Lanes& value, ir::Type type);

  /// A mask as a vector of i1, and back.
  llvm::Value* as_bits(llvm::Value* mask);
  llvm::Value* as_mask(llvm::Value* bits);

  /// Calls `emit` for each vector, but only once for vectors whose operands are the same. That
  /// shares whatever depends only on the row, or only on the column.
  Lanes map(std::span<const Lanes> operands,
            llvm::function_ref<llvm::Value*(std::array<llvm::Value*, 3>)> emit);

  /// A read of memory that nothing changes while the code runs.
  llvm::Value* load_invariant(llvm::Type* type, llvm::Value* address, llvm::Align alignment);

 private:
  llvm::Value* from_memory_if_constant(llvm::Value* value);
  llvm::Value* emit(ir::Op op, llvm::Value* a, llvm::Value* b, llvm::Value* c);
  llvm::Value* emit_real(ir::Op op, llvm::Value* a, llvm::Value* b, llvm::Value* c);
  llvm::Value* emit_integer(ir::Op op, llvm::Value* a, llvm::Value* b);
  llvm::Value* emit_comparison(ir::Op op, llvm::Value* a, llvm::Value* b);
  llvm::Value* number_of(bool greatest, llvm::Value* a, llvm::Value* b);
  llvm::Value* log_edges(llvm::Value* x, llvm::Value* inside);
  llvm::Value* divide(llvm::Value* a, llvm::Value* b);
  llvm::Value* shuffle(llvm::Value* vector, int set, int cleared, int flipped);

  Isa isa_;
  llvm::DenseMap<llvm::Constant*, llvm::GlobalVariable*> constants_;
};

}  // namespace whorl::cpu
