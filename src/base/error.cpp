#include "base/error.h"

#include <utility>

namespace whorl {

Failure::Failure(Code code, const std::string& message, std::optional<SourceLocation> location)
    : Failure(std::vector<Diagnostic>{
          {.message = message, .location = std::move(location), .code = code}}) {}

Failure::Failure(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(diagnostics.at(0).message), diagnostics_(std::move(diagnostics)) {}

Failure Failure::with(Hint hint) const {
  Failure hinted = *this;
  hinted.diagnostics_.front().hints.push_back(std::move(hint));
  return hinted;
}

Failure Failure::lacking(std::optional<MissingSource> source) const {
  Failure failure = *this;
  failure.diagnostics_.front().missing_source = std::move(source);
  return failure;
}

Failure ShaderFault::located(std::optional<SourceLocation> location) const {
  return Failure({{Severity::error, what(), std::move(location), code_, hints_}});
}

}  // namespace whorl
