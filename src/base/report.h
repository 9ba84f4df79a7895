#pragma once

#include <string>
#include <vector>

#include "base/error.h"
#include "whorl/monitor.h"

namespace whorl {

/// Hands notes and warnings to the caller. A strict caller's warnings are thrown as one Failure.
void report(const Monitor& monitor, std::vector<Diagnostic> diagnostics);

void note(const Monitor& monitor, Code code, const std::string& message,
          std::vector<Hint> hints = {});
void warn(const Monitor& monitor, Code code, const std::string& message,
          std::vector<Hint> hints = {});

/// Throws Failure once the caller has cancelled.
void check_not_cancelled(const Monitor& monitor);

}  // namespace whorl
