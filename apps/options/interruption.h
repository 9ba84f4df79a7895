#pragma once

#include <atomic>

// Ctrl-C and --timeout ask the library to stop. If it has not within a moment, the program ends
// anyway, which is safe because a file has no name until it is whole.

namespace whorl::cli {

/// Call it once, first.
void watch_for_interruption();

void set_time_limit(double seconds);

/// For Monitor::cancel.
const std::atomic<bool>& cancelled();

/// After an interruption, says why and ends the program: by the same signal, as a shell expects,
/// or with a failure when the time ran out.
void end_if_interrupted();

}  // namespace whorl::cli
