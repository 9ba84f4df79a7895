#pragma once

#include <string_view>
#include <vector>

#include "hosts/reader.h"

// What three.js adds to a shader's text.
namespace whorl::hosts {

/// Finds `#include <name>` among the chunks that make sense on a flat picture, and unrolls loops.
Setup three_setup();

/// Whether `name` is, or looks like, one of three.js's chunks.
bool is_three_chunk(std::string_view name);

/// What three.js declares before every ShaderMaterial.
std::vector<Builtin> three_builtins();

}  // namespace whorl::hosts
