#pragma once

#include "shared_options.h"

namespace whorl::cli {

/// Throws UsageError for a range or a pass with nothing to show. The message puts `prefix` before
/// each option's name.
void check_showing(const RenderRequest& request, const std::string& prefix);

/// The program that draws what --show names. The scale of a heat map is a note.
Result<Program> showing(const Program& program, const RenderRequest& request);

}  // namespace whorl::cli
