#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "backend/cpu/counters.h"

namespace whorl::cpu {

/// The work that a block may spend in loops: see ir::LoopWork. A million iterations always fit.
constexpr std::int32_t work_budget = INT32_MAX;

constexpr int cache_line_bytes = 64;

/// What generated code is given to draw one row of blocks.
struct RowJob {
  const std::uint32_t* slots = nullptr;  ///< The per-frame values.
  const std::uint32_t* const* textures = nullptr;
  std::byte* scratch = nullptr;  ///< The pixels' private memory, aligned to 64 bytes.
  std::byte* target = nullptr;   ///< The first block's bottom left texel.
  std::ptrdiff_t stride = 0;
  const std::atomic<bool>* cancel = nullptr;  ///< Never null.
  Counters* counters = nullptr;               ///< Only for code that counts its work.
  std::int32_t group_scratch_bytes = 0;       ///< From one group's scratch memory to the next's.
  std::int32_t blocks = 0;
  std::uint32_t groups = 0;  ///< A bit for each group of a block that is to be drawn.
  /// In pixels of the frame. These four are even.
  float left = 0;
  float bottom = 0;
  /// Lanes beyond the last quad repeat it, so no pixel outside the frame can spin in a loop.
  float last_left = 0;
  float last_bottom = 0;
  float centre_x = 0.5F;  ///< Within a pixel.
  float centre_y = 0.5F;

  // Written by the code.
  std::int32_t work_left = 0;  ///< Negative if the last block ran out.
  std::int32_t culprit = 0;    ///< Then, the line of the loop that spent most of it.
  std::int32_t saw_nan = 0;    ///< Only by code that watches for NaNs.
};

/// Returns how many blocks it has drawn: all, unless it is cancelled or one runs out of work.
using RowFunction = std::int32_t (*)(RowJob*);

constexpr const char* row_function_name = "draw_row";

}  // namespace whorl::cpu
