#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "convert/syntax/tree.h"

namespace whorl::convert {

enum class Language : std::uint8_t {
  es300,    ///< GLSL ES 3.00, as WebGL 2 runs it.
  glsl330,  ///< What both GLSL 3.30 and GLSL ES 3.00 have.
  es100,
  godot,
  hlsl,
};

/// What a target puts around a module's code.
struct Frame {
  std::string preamble;     ///< It follows the author's heading.
  std::string_view entry;   ///< The entry point's first line, without its brace.
  std::string_view result;  ///< What the entry point's colour follows, such as `return`.
};

/// The module's names must be unique, and its functions in an order that needs no prototypes.
std::string print_module(const Module& module, Language language, const Frame& frame);

/// It is put in brackets if it binds less tightly than `lowest`; see precedence.h.
std::string print_expr(const Expr& expr, Language language, int lowest);
/// Without an array's length.
std::string print_type(const Type& type, Language language);

}  // namespace whorl::convert
