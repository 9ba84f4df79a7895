#include "ir/limits.h"

#include <fmt/core.h>

#include "base/error.h"

namespace whorl::ir {

void Limit::check(std::int64_t amount, int line) const {
  if (amount <= most) return;
  throw ShaderFault(Code::limit, fmt::format("{} is past the limit of {} {}", what, most, unit),
                    line);
}

}  // namespace whorl::ir
