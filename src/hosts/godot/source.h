#pragma once

#include <string_view>

#include "hosts/reader.h"

namespace whorl::hosts::godot {

/// The word after `shader_type`; null if there is none.
const glsl::Token* find_shader_type(const glsl::Tokens& tokens);

/// Prepares one file's tokens for the preprocessor: each string becomes one token, names that only
/// GLSL reserves are changed, `#if` may have `and`, `or` and `not`, and the file is included once.
void prepare_file(glsl::Tokens& tokens, Reader& reader);

/// A name as its author wrote it, before `prepare_file`.
std::string_view written_name(std::string_view name);

}  // namespace whorl::hosts::godot
