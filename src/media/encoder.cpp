#include "media/encoder.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::media {

std::int64_t frame_ticks(const Stream& stream, std::int64_t index, int ticks_per_second) {
  // The nudge sends every exact half the same way.
  const auto start_of = [&](std::int64_t frame) {
    return std::llround(stream.start_of(frame) * ticks_per_second + 1e-6);
  };
  return start_of(index + 1) - start_of(index);
}

Ratio nearest_ratio(double value, std::int64_t largest) {
  const auto bound = static_cast<double>(largest);
  double rest = std::clamp(value, 1 / (bound - 1), bound);
  // The convergents of a continued fraction.
  Ratio earlier{0, 1};
  Ratio latest{1, 0};
  while (rest <= bound) {
    const auto whole = static_cast<std::int64_t>(rest);
    const Ratio next{whole * latest.numerator + earlier.numerator,
                     whole * latest.denominator + earlier.denominator};
    if (next.numerator > largest || next.denominator > largest) break;
    earlier = std::exchange(latest, next);
    rest = 1 / (rest - static_cast<double>(whole));
  }
  return latest;
}

}  // namespace whorl::media
