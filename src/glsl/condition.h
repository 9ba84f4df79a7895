#pragma once

#include <cstdint>
#include <span>

#include "glsl/sources.h"

namespace whorl::glsl {

/// Takes one expression off the front of a directive's expanded `tokens`, and gives its value.
/// As in C, a name that is not a macro is 0. Throws Failure.
std::int64_t take_expression(std::span<const Token>& tokens, const Sources& sources,
                             Place directive);

/// The same for a condition, in which fractions are allowed too if `takes_reals`.
bool take_condition(std::span<const Token>& tokens, const Sources& sources, Place directive,
                    bool takes_reals);

}  // namespace whorl::glsl
