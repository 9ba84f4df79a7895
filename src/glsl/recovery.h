#pragma once

#include <string_view>
#include <vector>

#include "glsl/outline.h"
#include "glsl/spirv.h"

// How a shader is read on past an error, to find the others. It is never drawn after that.

namespace whorl::glsl {

/// Reports each round or square bracket that has no partner within its statement, and adds or drops
/// one to make up for it.
void mend_brackets(Tokens& tokens, const Sources& sources);

/// glslang's errors in `spelt`, which `spell` made of `tokens`, without those that only follow from
/// another. glslang stops at an error of syntax, so that is mended or cut out, and it runs again.
std::vector<Diagnostic> find_every_error(std::string_view spelt, const Tokens& tokens,
                                         const Outline& outline, const Sources& sources,
                                         const SpirvOptions& options);

}  // namespace whorl::glsl
