#pragma once

#include <vector>

#include "backend/cpu/kernel.h"
#include "ir/frame_program.h"

namespace whorl::cpu {

/// A draw's uniforms and textures, as a lowered module reads them.
class BoundInputs {
 public:
  BoundInputs(const KernelOptions& options, const DrawCall& call);

  [[nodiscard]] ir::FrameInputs view() const { return {words_, textures_}; }

 private:
  std::vector<std::uint32_t> words_;
  std::vector<const std::uint32_t*> textures_;
};

}  // namespace whorl::cpu
