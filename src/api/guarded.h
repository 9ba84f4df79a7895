#pragma once

#include <type_traits>
#include <vector>

#include "os/float_mode.h"
#include "whorl/result.h"

namespace whorl::api {

/// The exception that is being handled, as errors for the user.
std::vector<Diagnostic> current_errors();

/// Runs `work`, and returns what it returns or throws as a Result. The caller's floating-point
/// mode does not reach the work, and the work leaves no trace in it.
template <typename Work, typename T = std::invoke_result_t<Work>>
Result<T> guarded(const Work& work) {
  const os::DefaultFloatMode mode;
  try {
    if constexpr (std::is_void_v<T>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const std::exception&) {
    return Result<T>(current_errors());
  }
}

}  // namespace whorl::api
