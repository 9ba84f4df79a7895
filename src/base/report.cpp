#include "base/report.h"

#include <utility>

#include "base/error.h"

namespace whorl {

void report(const Monitor& monitor, std::vector<Diagnostic> diagnostics) {
  std::vector<Diagnostic> errors;
  for (Diagnostic& diagnostic : diagnostics) {
    if (monitor.strict && diagnostic.severity == Severity::warning) {
      diagnostic.severity = Severity::error;
      errors.push_back(std::move(diagnostic));
    } else if (monitor.on_diagnostic) {
      monitor.on_diagnostic(diagnostic);
    }
  }
  if (!errors.empty()) throw Failure(std::move(errors));
}

void note(const Monitor& monitor, Code code, const std::string& message, std::vector<Hint> hints) {
  report(
      monitor,
      {{.severity = Severity::note, .message = message, .code = code, .hints = std::move(hints)}});
}

void warn(const Monitor& monitor, Code code, const std::string& message, std::vector<Hint> hints) {
  report(monitor, {{.severity = Severity::warning,
                    .message = message,
                    .code = code,
                    .hints = std::move(hints)}});
}

void check_not_cancelled(const Monitor& monitor) {
  if (monitor.cancel != nullptr && *monitor.cancel) throw Failure(Code::cancelled, "cancelled");
}

}  // namespace whorl
