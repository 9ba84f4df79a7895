#pragma once

#include "backend/cpu/isa.h"

namespace whorl::cpu {

constexpr int most_vectors = 8;

/// The pixels that run together: a grid of vectors, each of which covers two rows, so that a quad
/// lies within one vector. A vector's lanes are its lower row and then its upper row.
struct BlockShape {
  int lanes = 4;
  int across = 1;  ///< In vectors.
  int up = 1;

  [[nodiscard]] int vectors() const { return across * up; }
  [[nodiscard]] int width() const { return across * lanes / 2; }
  [[nodiscard]] int height() const { return up * 2; }
};

constexpr int lanes_of(Isa isa) { return isa == Isa::avx512 ? 16 : isa == Isa::avx2 ? 8 : 4; }

}  // namespace whorl::cpu
