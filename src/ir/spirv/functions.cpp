#include "ir/spirv/functions.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <numbers>
#include <optional>

#include "ir/spirv/bits.h"
#include "ir/spirv/vectors.h"

namespace whorl::ir::spirv {
namespace {

constexpr auto direct_functions = std::to_array<std::pair<std::uint32_t, Op>>({
    {GLSLstd450Round, Op::round_even}, {GLSLstd450RoundEven, Op::round_even},
    {GLSLstd450Trunc, Op::trunc},      {GLSLstd450FAbs, Op::fabs},
    {GLSLstd450Floor, Op::floor},      {GLSLstd450Ceil, Op::ceil},
    {GLSLstd450Sin, Op::sin},          {GLSLstd450Cos, Op::cos},
    {GLSLstd450Asin, Op::asin},        {GLSLstd450Acos, Op::acos},
    {GLSLstd450Atan2, Op::atan2},      {GLSLstd450Sinh, Op::sinh},
    {GLSLstd450Cosh, Op::cosh},        {GLSLstd450Tanh, Op::tanh},
    {GLSLstd450Pow, Op::pow},          {GLSLstd450Exp2, Op::exp2},
    {GLSLstd450Log2, Op::log2},        {GLSLstd450Sqrt, Op::sqrt},
    {GLSLstd450FMin, Op::fmin},        {GLSLstd450FMax, Op::fmax},
    {GLSLstd450SMin, Op::smin},        {GLSLstd450SMax, Op::smax},
    {GLSLstd450UMin, Op::umin},
});

constexpr auto degree = static_cast<float>(std::numbers::pi / 180);
constexpr auto radian = static_cast<float>(180 / std::numbers::pi);

Real sign(Real x) { return pick(0.0F < x, 1.0F, pick(x < 0.0F, -1.0F, 0.0F)); }
Real fract(Real x) { return x - floor(x); }
Real tangent(Real x) { return record<Real>(Op::sin, x) / record<Real>(Op::cos, x); }
Real arctangent(Real x) { return record<Real, float>(Op::atan2, x, 1.0F); }
Real exponential(Real x) { return exp2(x * std::numbers::log2e_v<float>); }
Real natural_log(Real x) { return log2(x) * std::numbers::ln2_v<float>; }
Real area_sine(Real x) { return sign(x) * natural_log(abs(x) + sqrt(fma(x, x, 1.0F))); }
Real area_cosine(Real x) { return natural_log(x + sqrt(fma(x, x, -1.0F))); }
Real area_tangent(Real x) { return 0.5F * natural_log((1.0F + x) / (1.0F - x)); }
Real held(Real x, Real low, Real high) { return min(max(x, low), high); }
Real step(Real edge, Real x) { return pick(x < edge, 0.0F, 1.0F); }
Real fused(Real a, Real b, Real c) { return fma(a, b, c); }

/// Exact at both ends.
Real mix(Real x, Real y, Real a) { return fma(a, y, fma(-a, x, x)); }

/// The edges are nearly always per-frame, and then so is the division.
Real smoothstep(Real from, Real to, Real x) {
  const Real t = clamp((x - from) * (1.0F / (to - from)), 0.0F, 1.0F);
  return t * t * fma(t, -2.0F, 3.0F);
}

Int unsigned_max(Int a, Int b) { return pick(below(a, b), b, a); }
Int signed_held(Int x, Int low, Int high) { return min(max(x, low), high); }
Int unsigned_held(Int x, Int low, Int high) {
  return record<Int, std::int32_t>(Op::umin, unsigned_max(x, low), high);
}

Real scale_by_power(Real x, Real exponent) {
  return x * exp2(to_real({*exponent.builder, exponent.value}));
}
Real significand(Real x) {
  return pick(equal(x, 0.0F), x, as_real((as_int(x) & ~0x7f800000) | 0x3f000000));
}
Int exponent(Real x) { return pick(equal(x, 0.0F), 0, ((as_int(x) >> 23) & 0xff) - 126); }

Values joined(Values first, const Values& second) {
  first.append_range(second);
  return first;
}

class Functions {
 public:
  Functions(Operands& operands, const Instruction& instruction)
      : operands_(operands), builder_(operands.builder()), instruction_(instruction) {}

  Values translate() {
    const std::uint32_t function = instruction_[3];
    for (const auto& [name, op] : direct_functions) {
      if (name == function) return each(builder_, op, at(0), at(traits(op).arity - 1));
    }
    if (auto values = translate_real(function)) return *values;
    if (auto values = translate_integer(function)) return *values;
    if (auto values = translate_geometric(function)) return *values;
    refuse_unsupported(operands_.line);
  }

 private:
  const Values& at(int i) { return operands_[instruction_[4 + i]]; }
  Int word() { return {builder_, operands_.scalar(instruction_[4], Type::integer)}; }
  Values reals(Real (*formula)(Real)) { return each<Real>(builder_, formula, at(0)); }
  Values reals(Real (*formula)(Real, Real, Real)) {
    return each<Real>(builder_, formula, at(0), at(1), at(2));
  }
  Values integers(Int (*formula)(Int)) { return each<Int>(builder_, formula, at(0)); }
  Values scaled(Components vector, Real factor) {
    return each(builder_, Op::fmul, vector, Values{factor.value});
  }

  std::optional<Values> translate_real(std::uint32_t function) {
    // clang-format off
    switch (function) {
      case GLSLstd450FSign: return reals(sign);
      case GLSLstd450Fract: return reals(fract);
      case GLSLstd450Radians: return reals([](Real x) { return x * degree; });
      case GLSLstd450Degrees: return reals([](Real x) { return x * radian; });
      case GLSLstd450Tan: return reals(tangent);
      case GLSLstd450Atan: return reals(arctangent);
      case GLSLstd450Asinh: return reals(area_sine);
      case GLSLstd450Acosh: return reals(area_cosine);
      case GLSLstd450Atanh: return reals(area_tangent);
      case GLSLstd450Exp: return reals(exponential);
      case GLSLstd450Log: return reals(natural_log);
      case GLSLstd450InverseSqrt: return reals([](Real x) { return 1.0F / sqrt(x); });
      case GLSLstd450FClamp: return reals(held);
      case GLSLstd450FMix: return reals(mix);
      case GLSLstd450SmoothStep: return reals(smoothstep);
      case GLSLstd450Fma: return reals(fused);
      case GLSLstd450Step: return each<Real>(builder_, step, at(0), at(1));
      case GLSLstd450Ldexp: return each<Real>(builder_, scale_by_power, at(0), at(1));
      case GLSLstd450Modf: case GLSLstd450ModfStruct: return split_whole();
      case GLSLstd450Frexp: case GLSLstd450FrexpStruct:
        return joined(reals(significand), each<Real>(builder_, exponent, at(0)));
      default: return std::nullopt;
    }
    // clang-format on
  }

  std::optional<Values> translate_integer(std::uint32_t function) {
    Builder& b = builder_;
    // clang-format off
    switch (function) {
      case GLSLstd450SAbs: return integers([](Int x) { return max(x, 0 - x); });
      case GLSLstd450SSign: return integers([](Int x) { return min(max(x, -1), 1); });
      case GLSLstd450UMax: return each<Int>(b, unsigned_max, at(0), at(1));
      case GLSLstd450SClamp: return each<Int>(b, signed_held, at(0), at(1), at(2));
      case GLSLstd450UClamp: return each<Int>(b, unsigned_held, at(0), at(1), at(2));
      case GLSLstd450FindILsb: return integers(lowest_bit);
      case GLSLstd450FindUMsb: return integers(highest_bit);
      case GLSLstd450FindSMsb: return integers([](Int x) { return highest_bit(x ^ (x >> 31)); });
      case GLSLstd450PackSnorm4x8: case GLSLstd450PackSnorm2x16:
        return Values{pack_fractions(b, at(0), true).value};
      case GLSLstd450PackUnorm4x8: case GLSLstd450PackUnorm2x16:
        return Values{pack_fractions(b, at(0), false).value};
      case GLSLstd450PackHalf2x16: return Values{pack_halves(b, at(0)).value};
      case GLSLstd450UnpackSnorm2x16: return unpack_fractions(word(), 2, true);
      case GLSLstd450UnpackUnorm2x16: return unpack_fractions(word(), 2, false);
      case GLSLstd450UnpackSnorm4x8: return unpack_fractions(word(), 4, true);
      case GLSLstd450UnpackUnorm4x8: return unpack_fractions(word(), 4, false);
      case GLSLstd450UnpackHalf2x16: return unpack_halves(word());
      default: return std::nullopt;
    }
    // clang-format on
  }

  std::optional<Values> translate_geometric(std::uint32_t function) {
    Builder& b = builder_;
    // clang-format off
    switch (function) {
      case GLSLstd450Length: return Values{length(b, at(0)).value};
      case GLSLstd450Distance: return Values{length(b, each(b, Op::fsub, at(0), at(1))).value};
      case GLSLstd450Cross: return cross(b, at(0), at(1));
      case GLSLstd450Normalize: return normalize();
      case GLSLstd450FaceForward: return face_forward();
      case GLSLstd450Reflect: return reflect();
      case GLSLstd450Refract: return refract();
      case GLSLstd450Determinant: return Values{determinant(b, at(0)).value};
      case GLSLstd450MatrixInverse: return inverse(b, at(0));
      default: return std::nullopt;
    }
    // clang-format on
  }

  Values split_whole() {
    const Values whole = each(builder_, Op::trunc, at(0));
    return joined(each(builder_, Op::fsub, at(0), whole), whole);
  }

  Values normalize() {
    if (at(0).size() == 1) return reals(sign);
    return scaled(at(0), 1.0F / length(builder_, at(0)));
  }

  Values face_forward() {
    const Bool facing = dot(builder_, at(2), at(1)) < 0.0F;
    return each<Real>(builder_, [&](Real n) { return pick(facing, n, -n); }, at(0));
  }

  Values reflect() {
    const Real along = dot(builder_, at(1), at(0)) * -2.0F;
    return each<Real>(builder_, [&](Real i, Real n) { return fma(n, along, i); }, at(0), at(1));
  }

  Values refract() {
    const Real ratio(builder_, operands_.scalar(instruction_[6], Type::real));
    const Real along = dot(builder_, at(1), at(0));
    const Real k = fma(ratio * ratio, fma(along, along, -1.0F), 1.0F);
    const Real bend = fma(ratio, along, sqrt(k));
    const auto bent = [&](Real i, Real n) {
      return pick(k < 0.0F, 0.0F, fma(n, -bend, ratio * i));
    };
    return each<Real>(builder_, bent, at(0), at(1));
  }

  Operands& operands_;
  Builder& builder_;
  const Instruction& instruction_;
};

}  // namespace

Values translate_function(Operands& operands, const Instruction& instruction) {
  return Functions(operands, instruction).translate();
}

}  // namespace whorl::ir::spirv
