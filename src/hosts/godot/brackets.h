#pragma once

#include "glsl/outline.h"

// Steps through tokens whose brackets are known to match, since they have an outline.
namespace whorl::hosts::godot {

/// The index of the bracket that closes the one at `opener`.
inline std::size_t closing_bracket(const glsl::Tokens& tokens, std::size_t opener) {
  int depth = 0;
  for (std::size_t i = opener; i < tokens.size(); ++i) {
    if (tokens[i].is_any({"(", "[", "{"})) ++depth;
    if (tokens[i].is_any({")", "]", "}"}) && --depth == 0) return i;
  }
  return tokens.size();
}

/// The index after the body of a function that has one.
inline std::size_t function_end(const glsl::Tokens& tokens, const glsl::Declaration& function) {
  return closing_bracket(tokens, closing_bracket(tokens, function.name_at + 1) + 1) + 1;
}

}  // namespace whorl::hosts::godot
