#pragma once

#include <cfenv>

namespace whorl::os {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever the
/// host program has chosen. Afterwards the host's mode and flags are as they were.
class DefaultFloatMode {
 public:
  DefaultFloatMode() {
    std::fegetenv(&before_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

}  // namespace whorl::os
