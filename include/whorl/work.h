#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace [[gnu::visibility("default")]] whorl {

/// What the CPU's generated code did in one draw. Unlike a time, it is the same in every run.
struct WorkCounts {
  int lanes = 0;       ///< Pixels in a vector.
  int interleave = 0;  ///< Vectors that ran together.
  /// By the operation's name in a listing. The names may change.
  std::map<std::string, std::int64_t> vector_operations;
  std::int64_t scalar_operations = 0;  ///< Those whose result is the same for all the pixels.
  /// Over all vector operations, the lanes that held a pixel which needed the result.
  std::int64_t live_lanes = 0;
  /// Instructions in the code, however often they ran, that save or reload a register.
  int spills = 0;
  int groups = 0;  ///< Of `interleave` vectors each, that took turns at each stage of the code.
};

}  // namespace whorl
