#pragma once

#include <cstddef>
#include <vector>

#include "whorl/diagnostic.h"

namespace whorl::glsl {

/// The errors of an input that is read on past each of them, so that all are reported at once.
class ErrorList {
 public:
  static constexpr std::size_t most_errors = 100;

  /// Drops those on a line that has one already, since they most likely follow from that one, or
  /// are the same again in another pass.
  void add(const std::vector<Diagnostic>& errors);

  [[nodiscard]] bool empty() const { return errors_.empty(); }
  [[nodiscard]] bool is_full() const { return errors_.size() > most_errors; }

  /// File by file, in the order of their lines, with a note if there were more.
  [[nodiscard]] std::vector<Diagnostic> sorted() const;

 private:
  std::vector<Diagnostic> errors_;
};

}  // namespace whorl::glsl
