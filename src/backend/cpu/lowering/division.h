#pragma once

#include <optional>

namespace whorl::cpu {

struct Reciprocal {
  float high = 0;
  float low = 0;
};

/// Two parts for which `fma(x, high, x * low)` is exactly `x / divisor`, unless `x * low` is
/// denormal. Most divisors have them.
std::optional<Reciprocal> split_reciprocal(float divisor);

}  // namespace whorl::cpu
