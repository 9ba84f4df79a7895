#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/parameter.h"

// Edits of the built-in effects' text that keep its comments and layout.

namespace whorl::convert {

/// `text` with each `old` changed.
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement);

/// `code` with each use of an identifier changed. Comments are left alone.
std::string renamed(std::string_view code, std::string_view name, std::string_view replacement);

/// What follows the first `opening`, up to the next `closing`.
std::string_view between(std::string_view text, std::string_view opening, std::string_view closing);

std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// What a line such as `uniform float size; // = 1.0 [0, 2] of the disc` declares.
std::optional<Parameter> read_uniform(std::string_view line);

/// `code` with `addition` as a paragraph after its last uniform.
std::string after_uniforms(std::string_view code, std::string_view addition);

/// `[0, 2] of the disc`.
std::string range_and_description(const Parameter& parameter);

}  // namespace whorl::convert
