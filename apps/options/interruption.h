#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "whorl/diagnostic.h"

// Ctrl-C and --timeout ask the library to stop. If it has not within a moment, the program ends
// anyway, which is safe because a file has no name until it is whole.

namespace whorl::cli {

/// How long a job has to stop by itself.
constexpr double grace_seconds = 0.5;

/// Call it once, first.
void watch_for_interruption();

void set_time_limit(double seconds);

/// The error of a job that ran for this long.
Diagnostic timeout_error(double seconds);

/// Replaces what is written when the time runs out, and where. Nothing happens without a limit.
void word_timeout(int descriptor, const std::function<std::string(const Diagnostic&)>& word);

/// For Monitor::cancel.
const std::atomic<bool>& cancelled();

/// After an interruption, says why and ends the program: by the same signal, as a shell expects,
/// or with a failure when the time ran out.
void end_if_interrupted();

}  // namespace whorl::cli
