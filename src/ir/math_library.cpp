#include "ir/math_library.h"

#include <initializer_list>
#include <limits>
#include <numbers>
#include <stdexcept>

#include <algorithm>
#include "ir/terms.h"

// The polynomials are minimax fits. tests/engine/builtins_test.cpp measures each stated error on
// generated code. An ulp is that of the exact result.

namespace whorl::ir {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

constexpr float pi = std::numbers::pi_v<float>;
constexpr std::int32_t sign_bit = std::numeric_limits<std::int32_t>::min();

/// Adding this rounds to a whole number, which is then in the sum's low bits.
constexpr float rounder = 0x1.8p23F;

/// Coefficients run from the constant term up. There are at least two.
Real polynomial(Real x, std::initializer_list<float> coefficients) {
  const float* next = coefficients.end() - 2;
  Real sum = fma(x, next[1], next[0]);
  while (next != coefficients.begin()) sum = fma(sum, x, *--next);
  return sum;
}

Real with_sign_of(Real magnitude, Real sign) {
  const Int bit = as_int(sign) & sign_bit;
  return as_real(as_int(magnitude) | bit);
}

/// Unlike `clamp`, this keeps a NaN.
Real bounded(Real x, float low, float high) { return lesser(high, greater(low, x)); }

/// x = n pi + angle, with the angle within pi / 2 of zero.
struct HalfTurns {
  Real angle;
  Int sign;  ///< The sign bit, if n is odd.
};

HalfTurns remove_half_turns(Real x) {
  constexpr auto pi_remainder = static_cast<float>(std::numbers::pi - double{pi});
  const Real shifted = fma(x, std::numbers::inv_pi_v<float>, rounder);
  const Real n = shifted - rounder;
  return {fma(n, -pi_remainder, fma(n, -pi, x)), as_int(shifted) << 31};
}

/// Absolute error 2e-7 for |x| < 1e4, and 2 ulp near zero. Never outside -1 to 1.
Real sine(Real x) {
  const auto [r, sign] = remove_half_turns(x);
  const Real z = r * r;
  const Real p = polynomial(z, {-0.166666582F, 0.00833303016F, -0.000198068417F, 2.59946614e-06F});
  return as_real(as_int(bounded(fma(r * z, p, r), -1, 1)) ^ sign);
}

/// Absolute error 2e-7 for |x| < 1e4. It shares its first steps with the sine of the same angle.
Real cosine(Real x) {
  const auto [r, sign] = remove_half_turns(x);
  const Real p =
      polynomial(r * r, {1.0F, -0.499999285F, 0.0416638814F, -0.00138550729F, 2.31742779e-05F});
  return as_real(as_int(lesser(1.0F, p)) ^ sign);
}

/// For |x| <= 1/2, given its square.
Real small_arcsine(Real x, Real square) {
  const Real p = polynomial(square, {0.166655794F, 0.0754054412F, 0.0400341824F, 0.0499546677F});
  return fma(x * square, p, x);
}

/// Past 1/2, asin |x| = pi / 2 - 2 asin sqrt((1 - |x|) / 2).
struct Arcsine {
  Bool folded;
  Real angle;
};

Arcsine folded_arcsine(Real x) {
  const Real size = abs(x);
  const Bool folded = 0.5F < size;
  const Real rest = fma(size, -0.5F, 0.5F);
  const Real argument = pick(folded, sqrt(rest), size);
  return {folded, small_arcsine(argument, pick(folded, rest, size * size))};
}

/// Absolute error 3e-7.
Real arcsine(Real x) {
  const auto [folded, angle] = folded_arcsine(x);
  return with_sign_of(pick(folded, fma(angle, -2.0F, pi / 2), angle), x);
}

/// Absolute error 5e-7.
Real arccosine(Real x) {
  const auto [folded, angle] = folded_arcsine(x);
  const Real of_size = pick(folded, angle + angle, pi / 2 - angle);
  return pick(x < 0.0F, pi - of_size, of_size);
}

/// Absolute error 5e-7. The angle of (0, 0) is 0.
Real arctangent(Real y, Real x) {
  const Real across = abs(x);
  const Real up = abs(y);
  // The order of these operands lets a NaN on either side through.
  const Real small = lesser(across, up);
  const Real large = greater(std::numeric_limits<float>::denorm_min(), greater(up, across));
  const Real a = small / large;
  const Real z = a * a;
  const Real p = polynomial(z, {-0.333323926F, 0.199742287F, -0.140414074F, 0.0996868163F,
                                -0.06020597F, 0.0247360021F, -0.00482305884F});
  const Real octant = fma(a * z, p, a);
  const Real quadrant = pick(across < up, pi / 2 - octant, octant);
  return with_sign_of(pick(x < 0.0F, pi - quadrant, quadrant), y);
}

/// 3 ulp from -126 to 127.5, and exact at whole numbers. Beyond those it is 0 or infinity.
Real power_of_two(Real x) {
  constexpr float biased_rounder = rounder + 127;
  const Real held = bounded(x, -127, 128);
  const Real shifted = held + biased_rounder;
  const Real p =
      polynomial(held - (shifted - biased_rounder),
                 {1.0F, 0.693147004F, 0.240222469F, 0.0555071123F, 0.00967129413F, 0.00132694072F});
  return p * as_real(as_int(shifted) << 23);
}

/// 4.5 ulp, and exact at powers of two. A denormal gives about -127.
Real logarithm(Real x) {
  constexpr std::int32_t root_of_half = 0x3f3504f3;
  const Int above = as_int(x) - root_of_half;
  const Real f = as_real((above & 0x7fffff) + root_of_half) - 1.0F;
  const Real p = polynomial(f, {1.4426949F, -0.721351981F, 0.48092553F, -0.360269815F, 0.287081808F,
                                -0.248571932F, 0.233996466F, -0.146540448F});
  return record<Real, float>(Op::log_edges, x, fma(f, p, to_real(above >> 23)));
}

/// Half of e to the |x|.
Real half_exponential(Real x) {
  return power_of_two(fma(abs(x), std::numbers::log2e_v<float>, -1.0F));
}

/// Relative error 2e-6 for |x| < 10. Small arguments, where the difference cancels, use the series.
Real hyperbolic_sine(Real x) {
  const Real half = half_exponential(x);
  const Real z = x * x;
  const Real series = fma(x * z, polynomial(z, {1.0F / 6, 1.0F / 120, 1.0F / 5040}), x);
  return pick(z < 0.25F, series, with_sign_of(half - 0.25F / half, x));
}

/// Relative error 2e-6 for |x| < 10.
Real hyperbolic_cosine(Real x) {
  const Real half = half_exponential(x);
  return half + 0.25F / half;
}

/// Absolute error 2e-7, relative error 2e-6. It saturates at 1.
Real hyperbolic_tangent(Real x) {
  const Real growth = power_of_two(abs(x) * (2 * std::numbers::log2e_v<float>));
  const Real z = x * x;
  const Real series = fma(x * z, polynomial(z, {-1.0F / 3, 2.0F / 15}), x);
  return pick(z < 0.01F, series, with_sign_of(1.0F - 2.0F / (growth + 1.0F), x));
}

/// `choose` gives its second operand if either is NaN, but the result must be the other one.
Real ignoring_nan(Real (*choose)(RealOperand, RealOperand), Real a, Real b, float neutral) {
  const Module& module = a.builder->module();
  if (module.never_nan(b.value)) return choose(a, b);
  if (module.never_nan(a.value)) return choose(b, a);
  if (module.per_frame(b.value) && !module.per_frame(a.value)) return choose(a, choose(b, neutral));
  const Real chosen = choose(a, b);
  return pick(is_nan(b), a, chosen);
}

/// Saturates, and NaN gives 0, as Direct3D requires.
Int saturated_int(Real x) {
  const Int inside = narrow(clamp(x, -0x1p31F, 0x1.fffffep30F));
  return pick(x < 0x1p31F, inside, pick(is_nan(x), 0, std::numeric_limits<std::int32_t>::max()));
}

Int saturated_uint(Real x) {
  const Int inside = record<Int>(Op::narrow_to_uint, clamp(x, 0.0F, 0x1.fffffep31F));
  return pick(0x1p32F <= x, -1, inside);
}

}  // namespace

bool needs_nan_test(const Module& module, const Definition& extreme) {
  return std::ranges::none_of(extreme.inputs(), [&](Value operand) {
    return module.never_nan(operand) || module.per_frame(operand);
  });
}

Value expand_builtin(Builder& builder, const Definition& definition) {
  const Real x(builder, definition.operands[0]);
  const Real y(builder, definition.operands[1]);
  // clang-format off
  switch (definition.op) {
    case Op::fmin: return ignoring_nan(lesser, x, y, infinity).value;
    case Op::fmax: return ignoring_nan(greater, x, y, -infinity).value;
    case Op::to_int: return saturated_int(x).value;
    case Op::to_uint: return saturated_uint(x).value;
    case Op::sin: return sine(x).value;
    case Op::cos: return cosine(x).value;
    case Op::asin: return arcsine(x).value;
    case Op::acos: return arccosine(x).value;
    case Op::atan2: return arctangent(x, y).value;
    case Op::sinh: return hyperbolic_sine(x).value;
    case Op::cosh: return hyperbolic_cosine(x).value;
    case Op::tanh: return hyperbolic_tangent(x).value;
    case Op::exp2: return power_of_two(x).value;
    case Op::log2: return logarithm(x).value;
    case Op::pow: return power_of_two(logarithm(x) * y).value;
    default: throw std::logic_error("not a built-in function");
  }
  // clang-format on
}

}  // namespace whorl::ir
