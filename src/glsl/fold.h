#pragma once

#include "glsl/outline.h"

namespace whorl::glsl {

/// Works out expressions of constants in single precision, as a GPU's driver does. glslang would
/// use doubles, in which `int(0.7 / 0.1)` is 6 and not 7.
///
/// It knows the arithmetic, constructors and common functions of floats and their vectors, and
/// leaves the rest to glslang, with each number rounded to a float. Every token keeps its place: a
/// result is the text of its expression's first token, and the others become empty.
Tokens fold_constants(Tokens tokens, const Outline& outline, Sources& sources);

}  // namespace whorl::glsl
