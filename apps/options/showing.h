#pragma once

#include "shared_options.h"

namespace whorl::cli {

/// The program that draws what --show names. The scale of a heat map is a note.
Result<Program> showing(const Program& program, const RenderRequest& request);

}  // namespace whorl::cli
