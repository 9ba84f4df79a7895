#pragma once

#include "glsl/token.h"

namespace whorl::writing {

/// Makes a half-typed shader's tokens, without its directives, into some that glsl::outline
/// accepts. Brackets are closed and statements are ended where a reader would take them to be.
/// A token that is added has the place of the one that follows it, or else `end`.
glsl::Tokens repair(const glsl::Tokens& tokens, glsl::Place end);

}  // namespace whorl::writing
