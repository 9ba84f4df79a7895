#include "backend/cpu/codegen/fixed_reads.h"

#include <llvm/IR/IntrinsicsX86.h>

namespace whorl::cpu {

using llvm::Value;

namespace {

llvm::SmallVector<int, 16> series(int first, int count, int step) {
  llvm::SmallVector<int, 16> numbers;
  for (int i = 0; i < count; ++i) numbers.push_back(first + i * step);
  return numbers;
}

bool has(unsigned wanted, int word) { return (wanted >> word & 1) != 0; }

/// In words: enough for one row of a vector at one texel a pixel, or for bytes at two.
int window_size(const BlockShape& shape, int span) { return shape.lanes * (span == 4 ? 2 : 1); }

}  // namespace

Value* FixedReads::at(Value* words, Value* index) {
  return ir_.CreateInBoundsGEP(ir_.getInt32Ty(), words, index);
}

Value* FixedReads::load(llvm::Type* type, Value* words, int offset) {
  return vectors_.load_invariant(type, at(words, ir_.getInt32(offset)), word_alignment);
}

Value* FixedReads::gather(llvm::Type* element, Value* words, Value* index) {
  llvm::Type* type = index->getType()->getWithNewType(element);
  return type->isVectorTy() ? ir_.CreateMaskedGather(type, at(words, index), word_alignment)
                            : load(type, at(words, index));
}

/// For x86 only. It is several times quicker than a gather, while `size` is a few registers.
Value* FixedReads::permute(Value* words, std::size_t size, Value* index) {
  const int lanes = vectors_.shape.lanes;
  const bool is_wide = vectors_.isa() == Isa::avx512;
  const int reach = is_wide ? 2 * lanes : lanes;
  Value* first = load(vectors_.words(), words);
  Value* low = nullptr;
  if (is_wide && size > static_cast<std::size_t>(lanes)) {
    low = ir_.CreateIntrinsic(llvm::Intrinsic::x86_avx512_vpermi2var_d_512, {},
                              {first, index, load(vectors_.words(), words, lanes)});
  } else {
    low = ir_.CreateIntrinsic(
        is_wide ? llvm::Intrinsic::x86_avx512_permvar_si_512 : llvm::Intrinsic::x86_avx2_permd, {},
        {first, index});
  }
  if (size <= static_cast<std::size_t>(reach)) return low;
  Value* is_low = ir_.CreateICmpSLT(index, llvm::ConstantInt::get(vectors_.words(), reach));
  return ir_.CreateSelect(is_low, low,
                          permute(at(words, ir_.getInt32(reach)), size - reach, index));
}

Lanes FixedReads::table(Value* words, std::size_t size, const Lanes& index) {
  const std::size_t most = vectors_.isa() == Isa::avx512 ? 64
                           : vectors_.isa() == Isa::avx2 ? 16
                                                         : 0;
  const bool permutes = Vectors::is_varying(index) && size <= most;
  return vectors_.map(std::span(&index, 1), [&](std::array<Value*, 3> x) {
    return permutes ? permute(words, size, x[0]) : gather(ir_.getInt32Ty(), words, x[0]);
  });
}

/// A gather costs by the element, so two words at once are nearly as cheap as one.
std::array<Value*, 2> FixedReads::gather_pairs(Value* words, Value* index) {
  const int half = vectors_.shape.lanes / 2;
  const auto row = [&](int first) {
    Value* of_row = ir_.CreateShuffleVector(index, series(first, half, 1));
    return ir_.CreateBitCast(gather(ir_.getInt64Ty(), words, of_row), vectors_.words());
  };
  Value* lower = row(0);
  Value* upper = row(half);
  return {ir_.CreateShuffleVector(lower, upper, series(0, 2 * half, 2)),
          ir_.CreateShuffleVector(lower, upper, series(1, 2 * half, 2))};
}

/// For AVX2, whose gathers are slower than a load for each lane. Gives each of the 2 or 4 words.
Lanes FixedReads::load_and_transpose(Value* words, int span, Value* index) {
  const auto texel = [&](llvm::Type* type, int lane) {
    return load(type,
                at(words, ir_.CreateZExt(ir_.CreateExtractElement(index, lane), ir_.getInt64Ty())));
  };
  // Shuffles are quick within each half of a vector, so the upper half holds the upper lanes.
  const auto half = [&](int lane) -> Value* {
    auto* four_words = llvm::FixedVectorType::get(ir_.getInt32Ty(), 4);
    if (span == 4) return texel(four_words, lane);
    Value* both = llvm::PoisonValue::get(llvm::FixedVectorType::get(ir_.getDoubleTy(), 2));
    for (int i = 0; i < 2; ++i) {
      both = ir_.CreateInsertElement(both, texel(ir_.getDoubleTy(), lane + i), i);
    }
    return ir_.CreateBitCast(both, four_words);
  };
  Lanes parts;
  for (int lane = 0; lane < 4; lane += 4 / span) {
    Value* lower = half(lane);
    parts.push_back(ir_.CreateShuffleVector(lower, half(lane + 4), series(0, 8, 1)));
  }
  for (int round = 1; round < span; round *= 2) {
    Lanes even;
    Lanes odd;
    for (int i = 0; i < span; i += 2) {
      even.push_back(ir_.CreateShuffleVector(parts[i], parts[i + 1], {0, 2, 8, 10, 4, 6, 12, 14}));
      odd.push_back(ir_.CreateShuffleVector(parts[i], parts[i + 1], {1, 3, 9, 11, 5, 7, 13, 15}));
    }
    parts = even;
    parts.append(odd);
  }
  return parts;
}

FixedReads::Span FixedReads::gather_texels(Value* words, int span, unsigned wanted,
                                           const Lanes& index) {
  Span found(4);
  if (vectors_.isa() == Isa::avx2 && Vectors::is_varying(index) && span > 1) {
    for (Value* vector : index) {
      const Lanes read = load_and_transpose(words, span, vector);
      for (int word = 0; word < span; ++word) found[word].push_back(read[word]);
    }
    return found;
  }
  for (int word = 0; word < 4; ++word) {
    if (!has(wanted, word)) continue;
    Value* from = at(words, ir_.getInt32(word));
    const bool pairs = has(wanted, word + 1) && Vectors::is_varying(index);
    for (Value* vector : index) {
      if (pairs) {
        const auto [first, second] = gather_pairs(from, vector);
        found[word].push_back(first);
        found[word + 1].push_back(second);
      } else {
        found[word].push_back(gather(ir_.getInt32Ty(), from, vector));
      }
    }
    if (pairs) ++word;
  }
  return found;
}

FixedReads::Span FixedReads::permute_texels(Value* words, int span, unsigned wanted,
                                            const Lanes& index, const Lanes& within_window) {
  const BlockShape& shape = vectors_.shape;
  Value* is_lower =
      ir_.CreateIsNull(vectors_.lane_numbers([](int lane, int half) { return lane / half; }));
  Span found(4);
  for (std::size_t i = 0; i < index.size(); ++i) {
    const auto window = [&](int lane) {
      return at(words, ir_.CreateExtractElement(index[i], lane));
    };
    const std::array windows = {window(0), window(shape.lanes / 2)};
    for (int word = 0; word < span; ++word) {
      if (!has(wanted, word)) continue;
      // A float's channels lie within the window. The texel after a byte texel may not.
      const int inside = span == 4 ? word : 0;
      Value* place = ir_.CreateOr(within_window[i], inside);
      const auto row = [&](Value* start) {
        return permute(at(start, ir_.getInt32(word - inside)), window_size(shape, span), place);
      };
      found[word].push_back(ir_.CreateSelect(is_lower, row(windows[0]), row(windows[1])));
    }
  }
  return found;
}

// Where each row of pixels reads along one row of texels, as filters and layers do, a load and a
// permute replace the gather.
FixedReads::Span FixedReads::texels(Value* words, int span, unsigned wanted, const Lanes& index) {
  const bool can_permute =
      vectors_.isa() == Isa::avx512 || (vectors_.isa() == Isa::avx2 && span < 4);
  // One vector is for small jobs and huge shaders, where a second way is not worth compiling.
  if (!can_permute || index.size() == 1) return gather_texels(words, span, wanted, index);
  const int half = vectors_.shape.lanes / 2;
  llvm::SmallVector<int, 16> row_starts(half, 0);
  row_starts.append(half, half);
  Lanes within_window;
  Value* spread = llvm::Constant::getNullValue(vectors_.words());
  for (Value* vector : index) {
    within_window.push_back(ir_.CreateSub(vector, ir_.CreateShuffleVector(vector, row_starts)));
    spread = ir_.CreateOr(within_window.back(), spread);
  }
  Value* strays =
      ir_.CreateIsNotNull(ir_.CreateAnd(spread, -window_size(vectors_.shape, span) & UINT32_MAX));

  return vectors_.unless(
      strays, [&] { return permute_texels(words, span, wanted, index, within_window); },
      [&] { return gather_texels(words, span, wanted, index); });
}

}  // namespace whorl::cpu
