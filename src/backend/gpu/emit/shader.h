#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backend/backend.h"
#include "whorl/listing.h"

namespace whorl::gpu {

/// A pixel cannot be split between draws, and a watchdog may allow a draw only two seconds. So this
/// is a sixteenth of the CPU's budget: about half a second of one lane of a GPU.
constexpr std::int32_t work_budget = 1 << 27;

/// Mesa's software driver ends every loop at once when a pixel has taken this many iterations in
/// all.
constexpr int mesa_iterations = 65'535;

/// A metered shader's storage block starts as 0 and 2, a constant that no compiler can see. A fault
/// makes the first word one of these plus 4 times a loop's line.
enum class LoopFault : std::uint8_t { endless = 1, cut_short };

struct SamplerUnit {
  int sampler = 0;  ///< An index into ir::Interface::samplers.
  TextureKind kind = TextureKind::flat;
  SamplerState state;
};

/// A fragment shader for OpenGL 4.3 or OpenGL ES 3.1. Its loose uniforms are `ivec2 origin`, where
/// the target lies in the frame, and `vec2 centre`, within a pixel.
struct GlslShader {
  std::string text;
  /// Which of a draw's words go into the uniform block, in order.
  std::vector<std::uint32_t> uniform_words;
  std::vector<SamplerUnit> units;
  bool metered = false;  ///< Its loops are not known to end soon.
  int depth = 0;         ///< Of its nested branches and loops.
  double most_work = 0;  ///< For one pixel, in operations.
};

/// The first lines of any shader.
std::string glsl_version(bool is_es);

/// Throws ShaderFault.
GlslShader generate_glsl(std::span<const std::uint32_t> spirv, const backend::KernelState& state,
                         bool is_es, const std::optional<Listing>& listing);

}  // namespace whorl::gpu
