#pragma once

#include "shared_options.h"
#include "whorl/c_api.h"

// C's structs of options as the library's. Each function throws Refusal.

namespace whorl::c_api {

LoadOptions load_options_of(const WhorlLoadOptions* from);

/// The struct itself, or the defaults in place of null.
const WhorlRenderOptions& or_defaults(const WhorlRenderOptions* options);

/// All but the named options, which come next.
cli::Settings settings_of(const WhorlProgram& program, const WhorlRenderOptions& from);

/// A job that draws, with all its options applied.
struct Drawing {
  Drawing(const WhorlProgram& source, const WhorlRenderOptions* from, WhorlJob job);

  cli::RenderRequest request;
  Program program;  ///< With `show`, the one that draws the value.
};

}  // namespace whorl::c_api
