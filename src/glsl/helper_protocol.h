#pragma once

#include <cstdint>

/// What the library and the program `whorl-glslang` agree on.
namespace whorl::glsl::helper {

/// The program's exit status. With `refused`, glslang's messages are on standard error.
enum class Status : std::uint8_t { compiled = 0, refused = 3, out_of_memory = 4 };

/// Its first argument is the bytes that it may take. With this as the second, it goes on after an
/// error for as long as it can parse.
constexpr const char* every_error = "every-error";

constexpr std::int64_t most_memory = 800'000'000;
constexpr int stack_megabytes = 32;
constexpr int seconds = 40;  ///< Of processor time. Real shaders with huge tables need over 10.

}  // namespace whorl::glsl::helper
