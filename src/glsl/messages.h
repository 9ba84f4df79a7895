#pragma once

#include <string>

#include "base/error.h"
#include "glsl/outline.h"

namespace whorl::glsl {

struct Complaint {
  std::string message;
  Place place;
};

/// Puts glslang's error about the text that `spell` made into plain words, with the user's names.
Complaint explain(const ShaderFault& fault, const Tokens& tokens, const Outline& outline,
                  const Sources& sources);

}  // namespace whorl::glsl
