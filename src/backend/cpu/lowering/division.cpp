#include "backend/cpu/lowering/division.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace whorl::cpu {
namespace {

constexpr std::int64_t least_significand = 1 << 23;

/// The parts are good to 46 bits, so they can round wrongly only where a quotient is that near a
/// tie. For significands X and D, with D odd, that means X 2^j = k (mod D) for a small k and a j
/// near the length of D. Few X are like that, so each is tried.
bool rounds_exactly(float divisor, Reciprocal parts) {
  const auto significand = (std::bit_cast<std::uint32_t>(divisor) & 0x7fffff) | 0x800000;
  const std::int64_t odd = significand >> std::countr_zero(significand);
  const auto length = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(odd)));
  const std::int64_t nearest = odd >> 20;
  for (std::int64_t k = -nearest; k <= nearest && nearest > 0; ++k) {
    std::int64_t residue = (k + odd) % odd;
    for (int j = 1; j <= length + 2; ++j) {
      residue = (residue % 2 == 0 ? residue : residue + odd) / 2;
      for (std::int64_t x = residue; j >= length - 1 && x < 2 * least_significand; x += odd) {
        const auto real = static_cast<float>(x);
        if (std::fma(real, parts.high, real * parts.low) != real / divisor) return false;
      }
    }
  }
  return true;
}

}  // namespace

std::optional<Reciprocal> split_reciprocal(float divisor) {
  const bool moderate = std::abs(divisor) > 0x1p-16F && std::abs(divisor) < 0x1p24F;
  if (!moderate) return std::nullopt;
  const double exact = 1.0 / divisor;
  auto high = static_cast<float>(exact);
  // With both parts of one sign, infinity stays infinity.
  if (std::abs(high) >= std::abs(exact)) high = std::nextafter(high, 0.0F);
  const Reciprocal parts{high, static_cast<float>(exact - high)};
  return rounds_exactly(divisor, parts) ? std::optional(parts) : std::nullopt;
}

}  // namespace whorl::cpu
