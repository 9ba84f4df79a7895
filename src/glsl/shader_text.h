#pragma once

#include <memory>

#include "glsl/sources.h"

namespace whorl::glsl {

/// What a Shader was compiled from: its preprocessed tokens, with its host's wrapper.
struct ShaderText {
  Tokens tokens;
  std::shared_ptr<const Sources> sources;  ///< The tokens' text, and the comments around them.
};

}  // namespace whorl::glsl
