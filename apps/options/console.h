#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "whorl/diagnostic.h"

// Everything that is printed here goes to standard error.

namespace whorl::cli {

void print(const Diagnostic& diagnostic);
void print_error(const std::string& message);

/// Prints a failure's reasons, unless it is only an interruption, and returns the exit status.
int report_failure(const std::vector<Diagnostic>& errors);

/// A line that is redrawn in place, on a terminal only, and rubbed out at the end.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  [[nodiscard]] static bool can_show();

  /// `total` is 0 where it is unknown.
  void update(std::int64_t done, std::int64_t total);

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace whorl::cli
