#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>

#include "backend/cpu/kernel.h"

namespace whorl::ir::spirv {
class Instrument;
struct Program;
}  // namespace whorl::ir::spirv

namespace whorl::cpu {

/// One ir::Trace statement, as one pixel meets it.
struct Sighting {
  std::uint32_t site = 0;
  bool here = false;        ///< Otherwise only the pixel's neighbours are.
  bool whole_quad = false;  ///< All four are.
  std::span<const std::uint32_t> words;
};

struct PixelRun {
  const ir::spirv::Program& program;
  int x = 0;
  int y = 0;  ///< From the bottom.
  ir::spirv::Instrument* instrument = nullptr;
  std::function<void(const Sighting&)> observe;  ///< It may throw to stop the run.
};

/// Interprets the pixel's quad, compiled as for a kernel, with the call's uniforms and textures.
/// Gives its colour, unless it is discarded. Nothing but `observe` ends an endless loop.
std::optional<std::array<float, 4>> interpret(const PixelRun& run, KernelOptions options,
                                              const DrawCall& call);

}  // namespace whorl::cpu
