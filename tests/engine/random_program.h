#pragma once

#include <cstdint>
#include <string>

namespace whorl::test {

/// The exact kind gives the same results on any GPU. The last kind also shows the sign of a zero.
enum class Arithmetic : std::uint8_t { any, exact, signed_zeros };

/// A shader of nested loops, early exits, calls, arrays and derivatives that always ends.
std::string random_program(unsigned seed, Arithmetic arithmetic = Arithmetic::any);

}  // namespace whorl::test
