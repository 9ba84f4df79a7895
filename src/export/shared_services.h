#pragma once

#include <cstdint>

#include "render/services.h"

namespace whorl::exporting {

/// Services for `jobs` players of one program, which may run at once. They generate each kernel
/// and open each set of textures only once.
render::Services share_services(const render::Services& services, std::int64_t jobs);

}  // namespace whorl::exporting
