#pragma once

#include <map>

#include "backend/cpu/codegen/fixed_reads.h"
#include "ir/frame_program.h"

namespace whorl::cpu {

/// Finds each group's part of the scratch memory.
class GroupMemory {
 public:
  GroupMemory(llvm::IRBuilder<>& ir, llvm::Value* job);

  llvm::Value* of(llvm::IRBuilder<>& ir, llvm::Value* number) const;

 private:
  llvm::Value* scratch_;
  llvm::Value* stride_;
};

/// Places in the scratch memory of a group. Each word there holds every pixel's copy, side by side.
class ScratchLayout {
 public:
  explicit ScratchLayout(const ir::Module& module) : module_(module) {}

  /// Throws ShaderFault past the limit on private memory.
  int first_word(ir::VariableId id);
  /// Where a function's mask, arguments and results are passed. Nothing recurses, so it is fixed.
  int first_word(ir::FunctionId id);
  [[nodiscard]] int words() const { return words_; }

  /// Returns the first of them.
  int reserve(std::size_t words);

 private:
  const ir::Module& module_;
  std::map<ir::VariableId, int> variables_;
  std::map<ir::FunctionId, int> functions_;
  int words_ = 0;
  std::int64_t variable_bytes_ = 0;
};

/// Emits one function's reads and writes of memory. Everything here is in words.
class Memory {
 public:
  /// Loads its pointers from the RowJob at the insertion point, which must dominate every use.
  Memory(Vectors& vectors, llvm::Value* job);

  [[nodiscard]] llvm::Value* job() const { return job_; }
  llvm::Value* job_field(std::size_t offset);

  Lanes read_slot(std::uint32_t slot, ir::Type type);
  Lanes read_table(std::uint32_t first_slot, std::size_t size, const Lanes& index);
  /// The words of one span that have a bit in `wanted`.
  FixedReads::Span read_texels(ir::TexelWord texel, unsigned wanted, const Lanes& index);

  /// `index` may be empty. Otherwise it counts steps of `stride` words.
  Lanes load(int word, const Lanes& index = {}, int stride = 0);
  void store(int word, const Lanes& value, const Lanes& mask = {}, const Lanes& index = {},
             int stride = 0);
  /// For every lane, live or not.
  void clear(int word, std::size_t count);
  llvm::Value* scratch_address(int word, int vector = 0);
  /// A uniform value takes only the start of its word, in the first group's memory.
  llvm::Value* shared_address(int word);

 private:
  llvm::Value* word_address(llvm::Value* base, llvm::Value* index);
  llvm::Value* private_addresses(int word, int vector, llvm::Value* index, int stride);

  Vectors& vectors_;
  llvm::IRBuilder<>& ir_;
  FixedReads fixed_;
  llvm::Value* job_;
  llvm::Value* slots_;
  llvm::Value* textures_;
  llvm::Value* first_scratch_;
  llvm::Value* scratch_;
};

}  // namespace whorl::cpu
