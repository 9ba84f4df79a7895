#include "ir/ops.h"

#include <array>
#include <utility>

namespace whorl::ir {
namespace {

using enum Type;

/// In the order of Op.
constexpr auto table = std::to_array<OpTraits>({
    {"constant", 0, real, 0},
    {"uniform", 0, real, 0},
    {"bound", 0, real, 0},
    {"fadd", 2, real, 1, true},
    {"fsub", 2, real},
    {"fmul", 2, real, 1, true},
    {"fdiv", 2, real, 4},
    {"fma", 3, real, 1, true},
    {"fneg", 1, real, 0},
    {"fabs", 1, real},
    {"sqrt", 1, real, 5},
    {"floor", 1, real},
    {"ceil", 1, real},
    {"trunc", 1, real},
    {"round_even", 1, real},
    {"log_edges", 2, real, 2},
    {"lesser", 2, real},
    {"greater", 2, real},
    {"min_number", 2, real},
    {"max_number", 2, real},
    {"flt", 2, boolean},
    {"fle", 2, boolean},
    {"feq", 2, boolean, 1, true},
    {"fne", 2, boolean, 1, true},
    {"iadd", 2, integer, 1, true},
    {"isub", 2, integer},
    {"imul", 2, integer, 1, true},
    {"udiv", 2, integer, 8},
    {"bit_and", 2, integer, 1, true},
    {"bit_or", 2, integer, 1, true},
    {"bit_xor", 2, integer, 1, true},
    {"shl", 2, integer},
    {"shr", 2, integer},
    {"sar", 2, integer},
    {"smin", 2, integer, 1, true},
    {"smax", 2, integer, 1, true},
    {"umin", 2, integer, 1, true},
    {"ieq", 2, boolean, 1, true},
    {"ine", 2, boolean, 1, true},
    {"slt", 2, boolean},
    {"sle", 2, boolean},
    {"ult", 2, boolean},
    {"ule", 2, boolean},
    {"both", 2, boolean, 1, true},
    {"either", 2, boolean, 1, true},
    {"differ", 2, boolean, 1, true},
    {"invert", 1, boolean},
    {"pick", 3, real},
    {"from_int", 1, real},
    {"from_uint", 1, real},
    {"narrow_to_int", 1, integer},
    {"narrow_to_uint", 1, integer},
    {"as_real", 1, real, 0},
    {"as_integer", 1, integer, 0},
    {"lookup", 1, real, 4},
    {"texel", 1, integer, 16},
    {"fmin", 2, real, 2, true},
    {"fmax", 2, real, 2, true},
    {"to_int", 1, integer, 5},
    {"to_uint", 1, integer, 5},
    {"sin", 1, real, 14},
    {"cos", 1, real, 13},
    {"asin", 1, real, 22},
    {"acos", 1, real, 22},
    {"atan2", 2, real, 26},
    {"sinh", 1, real, 26},
    {"cosh", 1, real, 20},
    {"tanh", 1, real, 28},
    {"exp2", 1, real, 12},
    {"log2", 1, real, 16},
    {"pow", 2, real, 29},
});
static_assert(table.size() == op_count);

}  // namespace

const OpTraits& traits(Op op) { return table[std::to_underlying(op)]; }

}  // namespace whorl::ir
