#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace whorl::os {
class DiskCache;
}

namespace whorl::glsl {

struct SpirvOptions {
  const os::DiskCache* cache = nullptr;
  const std::atomic<bool>* cancel = nullptr;
};

/// Runs glslang, in the helper program, on a complete fragment shader as it stands: no host and
/// no rewrites. The result has names and OpLine, and is not optimised.
/// Throws ShaderFault with glslang's first error, or Failure if the helper cannot be started.
std::vector<std::uint32_t> compile_to_spirv(std::string_view text,
                                            const SpirvOptions& options = {});

/// The errors that glslang finds at a line, up to the first in the syntax. Later ones may only
/// follow from earlier ones. Throws ShaderFault if glslang goes past a limit.
std::vector<ShaderFault> find_faults(std::string_view text, const SpirvOptions& options);

}  // namespace whorl::glsl
