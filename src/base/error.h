#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "whorl/diagnostic.h"

namespace whorl {

using Code = DiagnosticCode;

/// A fault in the user's input or surroundings. The public API returns it as a value.
/// A broken invariant is a std::logic_error instead.
class Failure : public std::runtime_error {
 public:
  Failure(Code code, const std::string& message, std::optional<SourceLocation> location = {});
  /// `diagnostics` is not empty.
  explicit Failure(std::vector<Diagnostic> diagnostics);

  /// The same failure, with one more hint on its first diagnostic.
  [[nodiscard]] Failure with(Hint hint) const;
  /// The same failure, whose first diagnostic has this Diagnostic::missing_source.
  [[nodiscard]] Failure lacking(std::optional<MissingSource> source) const;

  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// A fault at a line of the GLSL that glslang saw. Whoever holds the source map makes it a Failure.
class ShaderFault : public std::runtime_error {
 public:
  /// `line` is 0 where the fault belongs to the whole shader.
  ShaderFault(Code code, const std::string& message, int line = 0, std::vector<Hint> hints = {})
      : std::runtime_error(message), code_(code), line_(line), hints_(std::move(hints)) {}

  [[nodiscard]] Failure located(std::optional<SourceLocation> location) const;
  [[nodiscard]] Code code() const { return code_; }
  [[nodiscard]] int line() const { return line_; }

 private:
  Code code_;
  int line_;
  std::vector<Hint> hints_;
};

}  // namespace whorl
