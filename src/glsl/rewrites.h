#pragma once

#include "glsl/outline.h"

namespace whorl::glsl {

/// Removes precision and invariance, which mean nothing here: everything has 32 bits and repeats.
/// Also gives floats their plain spelling, without `f`. Reports and drops stray characters.
void simplify(Tokens& tokens, Sources& sources);

/// Gives a zero initialiser to each variable that is declared without one in a loop. glslang moves
/// all locals to the top of their function, so it would otherwise keep the last iteration's value.
/// Also mends what glslang wrongly refuses: spare semicolons, `const` where it cannot compute the
/// value, and a variable named as a struct is.
void complete_declarations(Tokens& tokens, const Outline& outline, Sources& sources);

}  // namespace whorl::glsl
