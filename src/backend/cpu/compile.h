#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "backend/cpu/block_shape.h"
#include "backend/cpu/kernel_options.h"
#include "ir/frame_program.h"
#include "whorl/listing.h"

namespace whorl::cpu {

/// All that is needed to draw with a shader. This is what the disk cache keeps.
struct CompiledShader {
  struct Layout {
    BlockShape shape;
    int uniform_words = 0;
    std::size_t scratch_bytes = 0;  ///< For each group.
    bool won_race = false;          ///< Its shape was chosen by measurement.
  };

  Layout layout;
  ir::FrameSteps frame_steps;
  std::string object;
};

/// Throws ShaderFault.
CompiledShader compile(std::span<const std::uint32_t> spirv, const KernelOptions& options);

/// The shader as text, as it is after a stage.
std::string listing(std::span<const std::uint32_t> spirv, const KernelOptions& options,
                    CompilerStage stage);

/// How many instructions of the code save a register on the stack, or reload one.
int count_spills(std::span<const std::uint32_t> spirv, const KernelOptions& options);

}  // namespace whorl::cpu
