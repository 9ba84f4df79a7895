#pragma once

#include <cstddef>

/// Each is well above what real shaders need. See also helper_protocol.h.
namespace whorl::glsl::limits {

constexpr std::size_t source_megabytes = 4;  ///< One shader, with all that it includes.
constexpr std::size_t tokens = 4'000'000;    ///< Read or made while macros and includes expand.
constexpr std::size_t token_length = 1000;
constexpr std::size_t expanded_megabytes = 32;
constexpr std::size_t expanded_tokens = 1'500'000;
constexpr std::size_t inputs = 1024;        ///< Uniforms, samplers and varyings, by name.
constexpr std::ptrdiff_t functions = 8192;  ///< glslang's time grows with the square of them.
constexpr int include_depth = 64;
constexpr int nesting = 256;  ///< Of brackets, and of macros within macros' arguments.

}  // namespace whorl::glsl::limits
