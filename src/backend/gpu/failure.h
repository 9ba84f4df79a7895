#pragma once

#include "base/error.h"

namespace whorl::gpu {

inline Hint try_cpu() { return {OptionId::backend, "cpu", "to draw without it"}; }

/// Something that the GPU or its driver cannot do, and that the CPU back end can.
inline Failure gpu_failure(const std::string& message) {
  return Failure(Code::gpu, message).with(try_cpu());
}

}  // namespace whorl::gpu
