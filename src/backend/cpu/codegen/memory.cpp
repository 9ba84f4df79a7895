#include "backend/cpu/codegen/memory.h"

#include "backend/cpu/row_job.h"
#include "ir/limits.h"

namespace whorl::cpu {

using llvm::Value;

GroupMemory::GroupMemory(llvm::IRBuilder<>& ir, Value* job) {
  const auto field = [&](llvm::Type* type, std::size_t offset) {
    return ir.CreateLoad(type, ir.CreateConstInBoundsGEP1_64(ir.getInt8Ty(), job, offset));
  };
  scratch_ = field(ir.getPtrTy(), offsetof(RowJob, scratch));
  stride_ = field(ir.getInt32Ty(), offsetof(RowJob, group_scratch_bytes));
}

Value* GroupMemory::of(llvm::IRBuilder<>& ir, Value* number) const {
  return ir.CreateInBoundsGEP(ir.getInt8Ty(), scratch_,
                              ir.CreateZExt(ir.CreateMul(number, stride_), ir.getInt64Ty()));
}

int ScratchLayout::reserve(std::size_t words) {
  const int first = words_;
  words_ += static_cast<int>(words);

  return first;
}

int ScratchLayout::first_word(ir::VariableId id) {
  if (!variables_.contains(id)) {
    ir::private_memory_limit.check(variable_bytes_ += std::ssize(module_[id].words) * 4);
    variables_[id] = reserve(module_[id].words.size());
  }
  return variables_[id];
}

int ScratchLayout::first_word(ir::FunctionId id) {
  const ir::Function& function = module_[id];
  if (!functions_.contains(id)) {
    functions_[id] = reserve(1 + function.parameters.size() + function.scope.results.size());
  }
  return functions_[id];
}

Memory::Memory(Vectors& vectors, Value* job)
    : vectors_(vectors),
      ir_(vectors.ir),
      fixed_(vectors),
      job_(job),
      slots_(fixed_.load(ir_.getPtrTy(), job_field(offsetof(RowJob, slots)))),
      textures_(fixed_.load(ir_.getPtrTy(), job_field(offsetof(RowJob, textures)))),
      first_scratch_(fixed_.load(ir_.getPtrTy(), job_field(offsetof(RowJob, scratch)))),
      scratch_(vectors.groups.are_several() ? GroupMemory(ir_, job).of(ir_, vectors.groups.number())
                                            : first_scratch_) {}

Value* Memory::job_field(std::size_t offset) {
  return ir_.CreateConstInBoundsGEP1_64(ir_.getInt8Ty(), job_, offset);
}

Value* Memory::word_address(Value* base, Value* index) {
  return ir_.CreateInBoundsGEP(ir_.getInt32Ty(), base, index);
}

Lanes Memory::read_slot(std::uint32_t slot, ir::Type type) {
  const auto offset = static_cast<int>(slot);
  if (type == ir::Type::real) return {fixed_.load(ir_.getFloatTy(), slots_, offset)};
  return vectors_.from_words({fixed_.load(ir_.getInt32Ty(), slots_, offset)}, type);
}

Lanes Memory::read_table(std::uint32_t first_slot, std::size_t size, const Lanes& index) {
  return fixed_.table(word_address(slots_, ir_.getInt32(first_slot)), size, index);
}

FixedReads::Span Memory::read_texels(ir::TexelWord texel, unsigned wanted, const Lanes& index) {
  Value* entry = ir_.CreateConstGEP1_32(ir_.getPtrTy(), textures_, texel.sampler);
  return fixed_.texels(fixed_.load(ir_.getPtrTy(), entry), texel.span, wanted, index);
}

Value* Memory::scratch_address(int word, int vector) {
  const BlockShape& shape = vectors_.shape;
  return word_address(scratch_, ir_.getInt32((word * shape.vectors() + vector) * shape.lanes));
}

Value* Memory::shared_address(int word) {
  const BlockShape& shape = vectors_.shape;
  return word_address(first_scratch_, ir_.getInt32(word * shape.vectors() * shape.lanes));
}

/// One address for the whole vector if `index` is uniform, or one for each lane.
Value* Memory::private_addresses(int word, int vector, Value* index, int stride) {
  Value* base = scratch_address(word, vector);
  if (index == nullptr) return base;
  const int step = stride * vectors_.shape.vectors() * vectors_.shape.lanes;
  Value* offset = ir_.CreateMul(index, llvm::ConstantInt::get(index->getType(), step));
  if (index->getType()->isVectorTy()) {
    offset = ir_.CreateOr(offset, vectors_.lane_numbers([](int lane, int) { return lane; }));
  }
  return word_address(base, offset);
}

Lanes Memory::load(int word, const Lanes& index, int stride) {
  Lanes words;
  for (int i = 0; i < vectors_.shape.vectors(); ++i) {
    Value* at =
        private_addresses(word, i, index.empty() ? nullptr : index[i % index.size()], stride);
    if (at->getType()->isVectorTy()) {
      words.push_back(ir_.CreateMaskedGather(vectors_.words(), at, word_alignment));
    } else {
      words.push_back(ir_.CreateAlignedLoad(vectors_.words(), at, word_alignment));
    }
  }
  return words;
}

void Memory::store(int word, const Lanes& value, const Lanes& mask, const Lanes& index,
                   int stride) {
  // Without mask registers, a masked scatter would branch for each lane.
  const bool masks = !mask.empty() && vectors_.isa() == Isa::avx512;
  const Lanes words = mask.empty() || masks
                          ? vectors_.spread(value)
                          : vectors_.blend(mask, value, load(word, index, stride));
  for (int i = 0; i < vectors_.shape.vectors(); ++i) {
    Value* at =
        private_addresses(word, i, index.empty() ? nullptr : index[i % index.size()], stride);
    if (at->getType()->isVectorTy()) {
      ir_.CreateMaskedScatter(words[i], at, word_alignment, masks ? mask[i] : nullptr);
    } else if (masks) {
      ir_.CreateMaskedStore(words[i], at, word_alignment, mask[i]);
    } else {
      ir_.CreateAlignedStore(words[i], at, word_alignment);
    }
  }
}

void Memory::clear(int word, std::size_t count) {
  const std::size_t bytes = count * vectors_.shape.vectors() * vectors_.shape.lanes * 4;
  ir_.CreateMemSet(scratch_address(word), ir_.getInt8(0), bytes, word_alignment);
}

}  // namespace whorl::cpu
