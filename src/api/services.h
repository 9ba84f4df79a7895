#pragma once

#include "render/services.h"
#include "whorl/program.h"
#include "whorl/renderer.h"

namespace whorl::api {

/// The back end that the options choose, and a loader for the program's textures. `untimed_fps` is
/// the rate of a strip or of numbered frames. Throws Failure.
render::Services services_for(const Program& program, const RenderOptions& options,
                              double untimed_fps = 30);

}  // namespace whorl::api
