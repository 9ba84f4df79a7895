#pragma once

#include "backend/cpu/compile.h"
#include "os/disk_cache.h"

namespace whorl::cpu {

/// Compiles only if the cache lacks the code. A brief job takes faster code if that is there.
CompiledShader compile_through(const os::DiskCache& cache, std::span<const std::uint32_t> spirv,
                               const KernelOptions& options);

}  // namespace whorl::cpu
