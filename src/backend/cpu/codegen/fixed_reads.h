#pragma once

#include <array>

#include "backend/cpu/codegen/vectors.h"

namespace whorl::cpu {

/// Emits reads of memory that does not change while a frame is drawn: tables and texels.
/// Either may be read in whole vectors, so both are padded.
class FixedReads {
 public:
  /// Four neighbouring words, each for the whole group. Those not wanted are empty.
  using Span = std::vector<Lanes>;

  explicit FixedReads(Vectors& vectors) : vectors_(vectors), ir_(vectors.ir) {}

  llvm::Value* load(llvm::Type* type, llvm::Value* words, int offset = 0);
  Lanes table(llvm::Value* words, std::size_t size, const Lanes& index);
  /// `wanted` has a bit for each word after `index` that is to be read.
  Span texels(llvm::Value* words, int span, unsigned wanted, const Lanes& index);

 private:
  llvm::Value* at(llvm::Value* words, llvm::Value* index);
  llvm::Value* gather(llvm::Type* element, llvm::Value* words, llvm::Value* index);
  std::array<llvm::Value*, 2> gather_pairs(llvm::Value* words, llvm::Value* index);
  llvm::Value* permute(llvm::Value* words, std::size_t size, llvm::Value* index);

  Lanes load_and_transpose(llvm::Value* words, int span, llvm::Value* index);
  Span gather_texels(llvm::Value* words, int span, unsigned wanted, const Lanes& index);
  Span permute_texels(llvm::Value* words, int span, unsigned wanted, const Lanes& index,
                      const Lanes& within_window);

  Vectors& vectors_;
  llvm::IRBuilder<>& ir_;
};

}  // namespace whorl::cpu
