#include "ir/simplify.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ir/evaluate.h"
#include "ir/math_library.h"
#include "ir/terms.h"

namespace whorl::ir {
namespace {

using Simpler = std::optional<Value>;

Simpler fold_constants(Builder& builder, const Definition& definition) {
  const Module& module = builder.module();
  if (definition.op == Op::texel) return std::nullopt;
  for (const Value operand : definition.inputs()) {
    if (!module.constant_bits(operand)) return std::nullopt;
  }
  if (is_builtin(definition.op)) return expand_builtin(builder, definition);
  const auto [a, b, c] = definition.operands;
  if (definition.op == Op::lookup) return builder.choose(module.table(definition.bits), a);
  return builder.constant(definition.type,
                          evaluate(definition.op, module[a].bits, module[b].bits, module[c].bits));
}

Real whole_power(Real base, int exponent) {
  if (exponent == 0) return {*base.builder, base.builder->real(1)};
  if (exponent < 0) return 1.0F / whole_power(base, -exponent);
  if (exponent == 1) return base;
  const Real root = whole_power(base, exponent / 2);
  return exponent % 2 == 0 ? root * root : root * root * base;
}

Simpler simplify_power(Real base, float exponent) {
  if (exponent == 0.5F) return sqrt(base).value;
  if (exponent == -0.5F) return (1.0F / sqrt(base)).value;
  if (exponent == 1.5F || exponent == 2.5F) {
    const Real whole = whole_power(base, static_cast<int>(exponent));
    return (whole * sqrt(base)).value;
  }
  if (exponent != std::floor(exponent) || exponent < -5 || exponent > 64) return std::nullopt;
  const Real power = whole_power(base, static_cast<int>(exponent));
  // Chrome multiplies out only up to 9. Past that, highlights rely on a negative base giving NaN,
  // which a later max or clamp turns into 0.
  if (exponent <= 9) return power.value;
  return pick(base < 0.0F, std::numeric_limits<float>::quiet_NaN(), power).value;
}

bool has_exact_reciprocal(float divisor) {
  int exponent = 0;
  return std::fabs(std::frexp(divisor, &exponent)) == 0.5F && std::abs(exponent) < 120;
}

/// What a varying square root is taken of, if that cannot be negative.
Simpler under_root(const Module& module, Value value) {
  const Definition& root = module[value];
  const bool fits =
      root.op == Op::sqrt && !module.per_frame(value) && module.never_negative(root.operands[0]);
  return fits ? Simpler(root.operands[0]) : std::nullopt;
}

/// The nearest of many distances needs only one square root, since rounding keeps their order.
Simpler simplify_nearest(Builder& builder, Value a, Value b) {
  const Module& module = builder.module();
  const auto nearer = [&](Value x, Value y) {
    return sqrt(min(Real(builder, x), Real(builder, y)));
  };
  for (const auto& [earlier, added] : {std::pair(a, b), std::pair(b, a)}) {
    const Simpler square = under_root(module, added);
    if (!square) continue;
    if (const Simpler other = under_root(module, earlier)) return nearer(*other, *square).value;
    const Definition chain = module[earlier];
    for (int i = 0; chain.op == Op::fmin && i < 2; ++i) {
      if (const Simpler other = under_root(module, chain.operands[i])) {
        return builder.compute(Op::fmin, chain.operands[1 - i], nearer(*other, *square).value);
      }
    }
  }
  return std::nullopt;
}

/// `length(p) < r` needs no square root: some float is the least whose root is not below r.
Simpler simplify_within(Builder& builder, Value a, Value b) {
  const Module& module = builder.module();
  const bool is_less = module.constant_real(b).has_value();
  const auto radius = module.constant_real(is_less ? b : a);
  const Simpler square = under_root(module, is_less ? a : b);
  const bool moderate = radius && *radius > 1e-15F && *radius < 1e15F;
  if (!square || !moderate) return std::nullopt;
  const float outwards = is_less ? 0 : std::numeric_limits<float>::infinity();
  float edge = *radius * *radius;
  while (std::sqrt(std::nextafter(edge, outwards)) == *radius)
    edge = std::nextafter(edge, outwards);
  return (is_less ? Real(builder, *square) < edge : edge < Real(builder, *square)).value;
}

/// Scaling by a power of two is exact, so it can join a neighbouring constant factor.
Simpler join_factors(Builder& builder, Definition product) {
  const Module& module = builder.module();
  const Definition inner = module[product.operands[0]];
  const auto outer_factor = module.constant_real(product.operands[1]);
  const auto inner_factor =
      inner.op == Op::fmul ? module.constant_real(inner.operands[1]) : std::nullopt;
  if (!outer_factor || !inner_factor) return std::nullopt;
  const bool exact = has_exact_reciprocal(*inner_factor) ||
                     (product.op == Op::fmul && has_exact_reciprocal(*outer_factor));
  const float joined =
      product.op == Op::fdiv ? *outer_factor / *inner_factor : *outer_factor * *inner_factor;
  if (!exact || !std::isnormal(joined)) return std::nullopt;
  product.operands[0] = inner.operands[0];
  product.operands[1] = builder.real(joined);
  return builder.compute(product);
}

/// Arithmetic on constants and one choice between constants, as after `step`, is another choice.
Simpler fold_into_choice(Builder& builder, const Definition& definition) {
  const Module& module = builder.module();
  const Definition choice = module[definition.operands[0]];
  const auto is_constant = [&](Value value) { return module[value].op == Op::constant; };
  if (choice.op != Op::pick || !std::ranges::all_of(choice.inputs().subspan(1), is_constant) ||
      !std::ranges::all_of(definition.inputs().subspan(1), is_constant)) {
    return std::nullopt;
  }
  const auto with = [&](Value operand) {
    return builder.compute(definition.op, operand, definition.operands[1], definition.operands[2]);
  };
  const Value yes = with(choice.operands[1]);
  return builder.pick(choice.operands[0], yes, with(choice.operands[2]));
}

Simpler simplify_real(Builder& builder, const Definition& definition) {
  const Module& module = builder.module();
  const auto [a, b, c] = definition.operands;
  const Definition first = module[a];
  const auto right = module.constant_real(b);
  switch (definition.op) {
    case Op::fadd:
    case Op::fsub:
      if (right == 0.0F) return a;
      break;
    case Op::fmul:
      if (right == 0.0F) return builder.real(0);
      if (right == 1.0F) return a;
      if (right == -1.0F) return builder.compute(Op::fneg, a);
      return join_factors(builder, definition);
    case Op::fdiv:
      if (right && has_exact_reciprocal(*right)) return (Real(builder, a) * (1 / *right)).value;
      return join_factors(builder, definition);
    case Op::fma:
      if (right == 0.0F) return c;
      if (right == 1.0F) return builder.compute(Op::fadd, a, c);
      if (right == -1.0F) return builder.compute(Op::fsub, c, a);
      if (module.constant_real(c) == 0.0F) return builder.compute(Op::fmul, a, b);
      return join_factors(builder, definition);
    case Op::fneg:
      if (first.op == Op::fneg) return first.operands[0];
      break;
    case Op::fabs:
      if (first.op == Op::fneg) return builder.compute(Op::fabs, first.operands[0]);
      if (first.op == Op::fabs) return a;
      break;
    case Op::floor:
      if (first.op == Op::floor || first.op == Op::from_int) return a;
      break;
    case Op::fmin:
      return a == b ? a : simplify_nearest(builder, a, b);
    case Op::fmax:
      if (a == b) return a;
      // Drivers make one saturating instruction of this pair, which turns NaN into 0.
      if (right == 0.0F && first.op == Op::fmin &&
          module.constant_real(first.operands[1]) == 1.0F) {
        return min(max(Real(builder, first.operands[0]), 0.0F), 1.0F).value;
      }
      break;
    case Op::pow:
      if (right) return simplify_power({builder, a}, *right);
      break;
    case Op::as_real:
      if (first.op == Op::as_integer) return first.operands[0];
      break;
    default:
      break;
  }
  return std::nullopt;
}

Simpler simplify_integer(Builder& builder, const Definition& definition) {
  const Module& module = builder.module();
  const auto [a, b, c] = definition.operands;
  const auto right = module.constant_bits(b);
  switch (definition.op) {
    case Op::iadd:
    case Op::isub:
    case Op::bit_or:
    case Op::bit_xor:
    case Op::shl:
    case Op::shr:
    case Op::sar:
      if (right == 0U) return a;
      break;
    case Op::imul:
    case Op::bit_and:
      if (right == 0U) return b;
      if (right == (definition.op == Op::imul ? 1U : ~0U)) return a;
      break;
    case Op::udiv:
      if (right == 1U) return a;
      break;
    case Op::as_integer:
      if (module[a].op == Op::as_real) return module[a].operands[0];
      break;
    default:
      break;
  }
  return std::nullopt;
}

Simpler simplify_inverse(Builder& builder, const Definition test) {
  const auto [a, b, c] = test.operands;
  // clang-format off
  switch (test.op) {
    case Op::invert: return a;
    case Op::feq: return builder.compute(Op::fne, a, b);
    case Op::fne: return builder.compute(Op::feq, a, b);
    case Op::ieq: return builder.compute(Op::ine, a, b);
    case Op::ine: return builder.compute(Op::ieq, a, b);
    case Op::slt: return builder.compute(Op::sle, b, a);
    case Op::sle: return builder.compute(Op::slt, b, a);
    default: return std::nullopt;
  }
  // clang-format on
}

Simpler simplify_boolean(Builder& builder, const Definition& definition) {
  const Module& module = builder.module();
  const auto [a, b, c] = definition.operands;
  const auto right = module.constant_bits(b);
  switch (definition.op) {
    case Op::both:
    case Op::either:
      if (a == b) return a;
      if (right) return (*right != 0) == (definition.op == Op::both) ? a : b;
      break;
    case Op::differ:
      if (right) return *right != 0 ? builder.compute(Op::invert, a) : a;
      break;
    case Op::flt:
      return simplify_within(builder, a, b);
    case Op::invert:
      return simplify_inverse(builder, module[a]);
    case Op::feq:
    case Op::fne:
      if (a == b && module.never_nan(a)) return builder.boolean(definition.op == Op::feq);
      break;
    default:
      break;
  }
  return std::nullopt;
}

Simpler simplify_pick(Builder& builder, const Definition& definition) {
  const Module& module = builder.module();
  const auto [condition, yes, no] = definition.operands;
  if (const auto known = module.constant_bits(condition)) return *known != 0 ? yes : no;
  if (yes == no) return yes;
  if (module[condition].op == Op::invert) {
    return builder.pick(module[condition].operands[0], no, yes);
  }
  if (definition.type != Type::boolean) return std::nullopt;
  const Bool test(builder, condition);
  if (yes == condition || module.constant_bits(yes) == 1U) return (test | Bool(builder, no)).value;
  if (no == condition || module.constant_bits(no) == 0U) return (test & Bool(builder, yes)).value;
  const Bool chosen = test & Bool(builder, yes);
  return (chosen | ((!test) & Bool(builder, no))).value;
}

}  // namespace

std::optional<Value> simplify(Builder& builder, const Definition& definition) {
  // A constant power of a constant is multiplied out like any other.
  if (definition.op == Op::pow) {
    if (const Simpler power = simplify_real(builder, definition)) return power;
  }
  if (const Simpler folded = fold_constants(builder, definition)) return folded;
  if (definition.op == Op::pick) return simplify_pick(builder, definition);
  if (definition.op >= Op::fadd && definition.op <= Op::fma) {
    if (const Simpler choice = fold_into_choice(builder, definition)) return choice;
  }
  if (definition.type == Type::real) return simplify_real(builder, definition);
  if (definition.type == Type::integer) return simplify_integer(builder, definition);
  return simplify_boolean(builder, definition);
}

}  // namespace whorl::ir
