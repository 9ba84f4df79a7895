#pragma once

#include "backend/cpu/block_shape.h"
#include "backend/cpu/long_lived.h"
#include "backend/cpu/lowering/cells.h"
#include "ir/frame_program.h"

namespace whorl::cpu {

/// A lowered module, with every decision about how it is to run.
struct Plan {
  ir::Module module;
  ir::FrameProgram frame;
  Isa isa = Isa::generic;
  BlockShape shape;
  CellWorkMap cell_work;
  LongLived long_lived;
  bool schedules = false;
  bool counts_work = false;
  bool watches_nan = false;  ///< The entry's last result says whether the colour has a NaN.
};

}  // namespace whorl::cpu
