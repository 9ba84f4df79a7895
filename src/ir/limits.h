#pragma once

#include <cstdint>
#include <string_view>

namespace whorl::ir {

/// A bound on one measure of a shader.
struct Limit {
  std::string_view what;
  std::int64_t most = 0;
  std::string_view unit;

  /// Throws ShaderFault if `amount` is past it.
  void check(std::int64_t amount, int line = 0) const;
};

constexpr Limit array_length_limit{"an array", 65'536, "elements"};
constexpr Limit type_size_limit{"a type", 262'144, "components"};
constexpr Limit uniform_limit{"the uniform data", 262'144, "components"};
constexpr Limit sampler_limit{"the shader", 256, "samplers"};
constexpr Limit private_memory_limit{"a pixel's private memory", 262'144, "bytes"};
constexpr Limit operation_limit{"the shader", 1'000'000, "operations"};
constexpr Limit called_work_limit{"the work of one pixel's calls", 32'000'000, "operations"};
constexpr Limit call_depth_limit{"a chain of calls", 64, "functions"};
constexpr Limit nesting_limit{"the nesting of branches and loops", 1024, "levels"};

}  // namespace whorl::ir
