#pragma once

#include "render/services.h"
#include "whorl/program.h"
#include "whorl/renderer.h"

namespace whorl::api {

/// The back end that the options choose, and a loader for the program's textures. Throws Failure.
render::Services services_for(const Program& program, const RenderOptions& options);

}  // namespace whorl::api
