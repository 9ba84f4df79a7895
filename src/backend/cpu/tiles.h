#pragma once

#include "backend/cpu/compile.h"
#include "backend/cpu/kernel.h"
#include "backend/cpu/row_job.h"

namespace whorl::cpu {

/// Code that is ready for one frame.
struct TileProgram {
  RowFunction function = nullptr;
  CompiledShader::Layout layout;
  int texel_bytes = 4;
  const std::uint32_t* slots = nullptr;
  const std::uint32_t* const* textures = nullptr;
};

/// Shares the target out among the threads of the caller's arena.
/// Throws ShaderFault if some quad runs out of work.
void draw_tiles(const TileProgram& program, const DrawCall& call);

}  // namespace whorl::cpu
