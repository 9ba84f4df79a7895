#pragma once

#include <memory>
#include <string>
#include <vector>

#include "backend/backend.h"
#include "backend/cpu/interpret.h"
#include "os/disk_cache.h"
#include "whorl/renderer.h"

namespace whorl::cpu {

/// `cache` may be null. Throws Failure for an instruction set that this processor lacks.
std::unique_ptr<backend::Backend> make_backend(const RenderOptions& options,
                                               std::shared_ptr<const os::DiskCache> cache);

/// The fastest first.
std::vector<std::string> supported_isa_names();

/// Runs one pixel of a draw for the debugger, and writes nothing. `kernel` is this back end's.
/// Gives the pixel's colour, unless it is discarded.
std::optional<std::array<float, 4>> interpret(const PixelRun& run, const backend::Kernel& kernel,
                                              const backend::Draw& draw);

}  // namespace whorl::cpu
