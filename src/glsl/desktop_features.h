#pragma once

#include "glsl/outline.h"

namespace whorl::glsl {

/// Rewrites the features that later stages do not have in terms of those that they do:
///
/// - gl_FragCoord, declared again with a layout, becomes a variable that uses `whorl_size`;
/// - the members of a block with no variable of its own become globals;
/// - a sampler1D becomes a sampler2D that is read along its middle;
/// - gl_DepthRange becomes a constant;
/// - a storage image that is not used is dropped.
///
/// Returns the outline of the result. Throws Failure where `outline` does, and where a storage
/// image is used.
Outline lower_desktop_features(Tokens& tokens, Sources& sources);

}  // namespace whorl::glsl
