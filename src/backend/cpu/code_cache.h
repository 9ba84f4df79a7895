#pragma once

#include "backend/cpu/compile.h"
#include "os/disk_cache.h"

namespace whorl::cpu {

/// Compiles only if the cache lacks the code. A job of few pixels takes faster code if that is
/// there.
CompiledShader compile_through(const os::DiskCache& cache, std::span<const std::uint32_t> spirv,
                               const KernelOptions& options);

/// Replaces the code for these options with that of the shape which was measured to be fastest.
void store_winner(const os::DiskCache& cache, std::span<const std::uint32_t> spirv,
                  const KernelOptions& options, CompiledShader winner);

}  // namespace whorl::cpu
