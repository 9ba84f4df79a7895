#pragma once

#include "backend/cpu/isa.h"

namespace whorl::cpu {

constexpr int most_vectors = 8;
constexpr int most_groups = 16;
constexpr int most_block_pixels = 512;

/// The pixels that run together. A vector covers two rows, so that a quad lies within one vector:
/// its lanes are its lower row and then its upper row. A group is a grid of vectors whose
/// instructions are interleaved. A block is a grid of groups, numbered row by row, that take turns
/// at each stage of the code (see codegen/stages.h).
struct BlockShape {
  int lanes = 4;
  int across = 1;  ///< A group's vectors.
  int up = 1;
  int groups_across = 1;
  int groups_up = 1;

  [[nodiscard]] int vectors() const { return across * up; }
  [[nodiscard]] int groups() const { return groups_across * groups_up; }
  [[nodiscard]] int group_width() const { return across * lanes / 2; }
  [[nodiscard]] int group_height() const { return up * 2; }
  [[nodiscard]] int width() const { return groups_across * group_width(); }
  [[nodiscard]] int height() const { return groups_up * group_height(); }
};

constexpr int lanes_of(Isa isa) { return isa == Isa::avx512 ? 16 : isa == Isa::avx2 ? 8 : 4; }

}  // namespace whorl::cpu
