#pragma once

#include <memory>

#include "backend/backend.h"
#include "whorl/gpu.h"
#include "whorl/renderer.h"

namespace whorl::gpu {

/// Names its device in a note. Throws Failure where there is none.
std::unique_ptr<backend::Backend> make_backend(const RenderOptions& options);

/// The device that a back end would draw on. Throws Failure where there is none.
GpuDevice find_device();

}  // namespace whorl::gpu
