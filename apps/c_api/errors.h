#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "whorl/c_api.h"
#include "whorl/monitor.h"
#include "whorl/result.h"

namespace whorl::c_api {

/// Carries a failure up to `errors_of`.
struct Refusal : std::exception {
  explicit Refusal(std::vector<Diagnostic> reasons) : errors(std::move(reasons)) {}
  Refusal(DiagnosticCode code, std::string message)
      : errors{{.message = std::move(message), .code = code}} {}

  std::vector<Diagnostic> errors;
};

/// The result's value. Throws Refusal.
template <typename T>
T checked(Result<T> result) {
  if (!result) throw Refusal(result.errors());
  return *std::move(result);
}

inline void checked(const Result<void>& result) {
  if (!result) throw Refusal(result.errors());
}

/// The exception that is being handled, as a list for C.
WhorlDiagnostic* current_errors() noexcept;

/// Runs `work`, and gives what it throws to C.
template <typename Work>
WhorlDiagnostic* errors_of(const Work& work) {
  try {
    work();
    return nullptr;
  } catch (const std::exception&) {
    return current_errors();
  }
}

/// The same, and puts what `make` returns in `*made`, which is null after a failure.
template <typename Made, typename Make>
WhorlDiagnostic* errors_of_making(Made** made, const Make& make) {
  *made = nullptr;
  return errors_of([&] { *made = make(); });
}

Monitor monitor_of(const WhorlMonitor& from);

}  // namespace whorl::c_api
