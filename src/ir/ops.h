#pragma once

#include <cstdint>
#include <string_view>

namespace whorl::ir {

/// Every value is one 32-bit word. Signedness belongs to operations. A boolean is 0 or 1.
enum class Type : std::uint8_t { real, integer, boolean };

/// Pure operations. Each has one result for every input, because idle lanes hold garbage.
enum class Op : std::uint8_t {
  // Leaves.
  constant,
  uniform,  ///< A word of the frame's inputs.
  bound,    ///< Given by a statement: a parameter, or the result of a scope, call or load.

  // Primitives: exactly rounded, so every processor agrees on them.
  fadd,
  fsub,
  fmul,
  fdiv,
  fma,
  fneg,
  fabs,
  sqrt,
  floor,
  ceil,
  trunc,
  round_even,
  log_edges,  ///< b, unless a is NaN, infinite or not above 0: then the logarithm of a.
  lesser,     ///< a < b ? a : b
  greater,    ///< a > b ? a : b
  /// fmin and fmax, where it cannot be seen which zero they give and no NaN is signalling.
  min_number,
  max_number,
  flt,
  fle,
  feq,
  fne,  ///< True for NaN.
  iadd,
  isub,
  imul,
  udiv,  ///< All ones for a zero divisor.
  bit_and,
  bit_or,
  bit_xor,
  shl,  ///< Shifts use the low five bits of their count.
  shr,
  sar,
  smin,
  smax,
  umin,
  ieq,
  ine,
  slt,
  sle,
  ult,
  ule,
  both,
  either,
  differ,
  invert,
  pick,
  from_int,
  from_uint,
  narrow_to_int,  ///< Only for operands that have been clamped into range.
  narrow_to_uint,
  as_real,
  as_integer,

  // Reads of memory that is fixed for the frame. The index has been clamped.
  lookup,  ///< An entry of one of the module's tables.
  texel,   ///< A word of a texture: see TexelWord.

  // Built-in functions, which math_library.h spells in primitives.
  fmin,
  fmax,
  to_int,
  to_uint,
  sin,
  cos,
  asin,
  acos,
  atan2,
  sinh,
  cosh,
  tanh,
  exp2,
  log2,
  pow,
};

constexpr std::size_t op_count = static_cast<std::size_t>(Op::pow) + 1;

struct OpTraits {
  std::string_view name;
  int arity = 0;
  Type result = Type::real;  ///< Leaves, `pick` and reads of memory may have any type.
  int cost = 1;              ///< Roughly, in simple vector instructions.
  bool commutes = false;
};

const OpTraits& traits(Op op);

constexpr bool is_builtin(Op op) { return op >= Op::fmin; }
constexpr bool reads_memory(Op op) { return op == Op::lookup || op == Op::texel; }

/// Whether the result is some input's very bits, so that a NaN's payload survives.
constexpr bool moves_bits(Op op) {
  return op <= Op::bound || op == Op::pick || op == Op::as_real || reads_memory(op);
}

/// The one pattern that a computed NaN shows.
constexpr std::uint32_t canonical_nan = 0x7fc00000;

/// Which word `texel` reads: its operand plus `word`. The `span` words at the operand lie side by
/// side, so that they can be fetched together.
struct TexelWord {
  std::uint16_t sampler = 0;
  std::uint8_t span = 1;
  std::uint8_t word = 0;
};

}  // namespace whorl::ir
