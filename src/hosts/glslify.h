#pragma once

#include "hosts/reader.h"

namespace whorl::hosts {

/// Carries out `#pragma glslify:` lines, as the bundler does before any host sees the shader. Each
/// module is put in once, with those of its own names changed that would clash. Throws Failure.
void expand_glslify(glsl::Tokens& tokens, Reader& reader);

}  // namespace whorl::hosts
