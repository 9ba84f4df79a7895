#include "ir/evaluate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace whorl::ir {
namespace {

std::uint32_t word(float value) {
  return std::isnan(value) ? canonical_nan : std::bit_cast<std::uint32_t>(value);
}

}  // namespace

std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  const auto x = std::bit_cast<float>(a);
  const auto y = std::bit_cast<float>(b);
  const auto i = static_cast<std::int32_t>(a);
  const auto j = static_cast<std::int32_t>(b);
  // clang-format off
  switch (op) {
    case Op::fadd: return word(x + y);
    case Op::fsub: return word(x - y);
    case Op::fmul: return word(x * y);
    case Op::fdiv: return word(x / y);
    case Op::fma: return word(std::fma(x, y, std::bit_cast<float>(c)));
    case Op::fneg: return word(-x);
    case Op::fabs: return word(std::fabs(x));
    case Op::sqrt: return word(std::sqrt(x));
    case Op::floor: return word(std::floor(x));
    case Op::ceil: return word(std::ceil(x));
    case Op::trunc: return word(std::trunc(x));
    case Op::round_even: return word(std::nearbyint(x));
    case Op::log_edges: return word(x > 0 && std::isfinite(x) ? y : std::log(x));
    case Op::lesser: return word(x < y ? x : y);
    case Op::greater: return word(x > y ? x : y);
    case Op::min_number: return word(std::fmin(x, y));
    case Op::max_number: return word(std::fmax(x, y));
    case Op::flt: return x < y;
    case Op::fle: return x <= y;
    case Op::feq: return x == y;
    case Op::fne: return x != y;
    case Op::iadd: return a + b;
    case Op::isub: return a - b;
    case Op::imul: return a * b;
    case Op::udiv: return b == 0 ? ~0U : a / b;
    case Op::bit_and: case Op::both: return a & b;
    case Op::bit_or: case Op::either: return a | b;
    case Op::bit_xor: case Op::differ: return a ^ b;
    case Op::shl: return a << (b & 31);
    case Op::shr: return a >> (b & 31);
    case Op::sar: return i >> (b & 31);
    case Op::smin: return std::min(i, j);
    case Op::smax: return std::max(i, j);
    case Op::umin: return std::min(a, b);
    case Op::ieq: return a == b;
    case Op::ine: return a != b;
    case Op::slt: return i < j;
    case Op::sle: return i <= j;
    case Op::ult: return a < b;
    case Op::ule: return a <= b;
    case Op::invert: return a == 0;
    case Op::pick: return a != 0 ? b : c;
    case Op::from_int: return word(static_cast<float>(i));
    case Op::from_uint: return word(static_cast<float>(a));
    case Op::narrow_to_int: return x >= -0x1p31F && x < 0x1p31F ? static_cast<std::int32_t>(x) : 0;
    case Op::narrow_to_uint: return x >= 0 && x < 0x1p32F ? static_cast<std::uint32_t>(x) : 0;
    case Op::as_real: case Op::as_integer: return a;
    default: throw std::logic_error("not a primitive operation");
  }
  // clang-format on
}

}  // namespace whorl::ir
