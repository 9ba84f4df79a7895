#include <fmt/core.h>

#include <array>
#include <cmath>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// A built-in function in terms of others. `T` is the type of its result.
struct Formula {
  std::string_view name;
  std::string_view parameters;
  std::string_view body;
};

// clang-format off
constexpr auto formulas = std::to_array<Formula>({
    {"mod", "x y", "return x - y * floor(x / y);"},
    {"trunc", "x", "return sign(x) * floor(abs(x));"},
    {"round", "x", "T r = floor(x + 0.5); return r - step(0.5, r - x) * mod(r, 2.0);"},
    {"roundEven", "x", "return round(x);"},
    {"sinh", "x", "return 0.5 * (exp(x) - exp(-x));"},
    {"cosh", "x", "return 0.5 * (exp(x) + exp(-x));"},
    {"tanh", "x", "return 1.0 - 2.0 / (exp(2.0 * min(x, 20.0)) + 1.0);"},
    {"asinh", "x", "return sign(x) * log(abs(x) + sqrt(x * x + 1.0));"},
    {"acosh", "x", "return log(x + sqrt(x * x - 1.0));"},
    {"atanh", "x", "return 0.5 * log((1.0 + x) / (1.0 - x));"},
    {"normalize", "x", "return sign(x);"},
    {"reflect", "i n", "return i - 2.0 * dot(n, i) * n;"},
    {"refract", "i n eta", "float k = 1.0 - eta * eta * (1.0 - dot(n, i) * dot(n, i));"
        "return k < 0.0 ? T(0.0) : eta * i - (eta * dot(n, i) + sqrt(k)) * n;"},
    {"faceforward", "n i toward", "return dot(toward, i) < 0.0 ? n : -n;"},
    {"packUnorm2x16", "v", "uvec2 u = uvec2(round(clamp(v, 0.0, 1.0) * 65535.0));"
        "return u.x | u.y << 16u;"},
    {"unpackUnorm2x16", "u", "return vec2(u & 0xFFFFu, u >> 16u) / 65535.0;"},
    {"packSnorm2x16", "v", "uvec2 u = uvec2(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0)));"
        "return u.x & 0xFFFFu | u.y << 16u;"},
    {"unpackSnorm2x16", "u", "return max(vec2(int(u << 16u) >> 16, int(u) >> 16) / 32767.0, -1.0);"},
    {"packHalf2x16", "v", "vec2 size = min(abs(v), 65520.0);"
        "uvec2 bits = floatBitsToUint(size) - 0x38000000u;"
        "bits = bits + 0xFFFu + (bits >> 13u & 1u) >> 13u;"
        "if (size.x < exp2(-14.0)) bits.x = uint(round(size.x * exp2(24.0)));"
        "if (size.y < exp2(-14.0)) bits.y = uint(round(size.y * exp2(24.0)));"
        "bits |= floatBitsToUint(v) >> 16u & 0x8000u; return bits.x | bits.y << 16u;"},
    {"unpackHalf2x16", "u", "uvec2 bits = uvec2(u & 0xFFFFu, u >> 16u);"
        "vec2 exponent = vec2(bits >> 10u & 31u);"
        "vec2 size = (vec2(bits & 1023u) + 1024.0 * sign(exponent)) * exp2(max(exponent, 1.0) - 25.0);"
        "return size * (1.0 - 2.0 * vec2(bits >> 15u));"},
});

/// By size, from 2. The largest uses the cross products of the columns' upper parts.
constexpr auto inverse_bodies = std::to_array<std::string_view>({
    "return T(m[1][1], -m[0][1], -m[1][0], m[0][0]) / determinant(m);",
    "return transpose(T(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) / determinant(m);",
    "vec3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz, s = cross(a, b), t = cross(c, d);"
    "vec3 u = a * m[1].w - b * m[0].w, v = c * m[3].w - d * m[2].w;"
    "return transpose(T(cross(b, v) + t * m[1].w, -dot(b, t), cross(v, a) - t * m[0].w, dot(a, t),"
    "cross(d, u) + s * m[3].w, -dot(d, s), cross(u, c) - s * m[2].w, dot(c, s))) / determinant(m);"});
constexpr auto determinant_bodies = std::to_array<std::string_view>({
    "return m[0][0] * m[1][1] - m[0][1] * m[1][0];",
    "return dot(m[0], cross(m[1], m[2]));",
    "return dot(cross(m[0].xyz, m[1].xyz), m[2].xyz * m[3].w - m[3].xyz * m[2].w) +"
    "dot(cross(m[2].xyz, m[3].xyz), m[0].xyz * m[1].w - m[1].xyz * m[0].w);"});
// clang-format on

bool is_lacking(const Expr& call, Language language) {
  const std::string& name = call.text;
  const Type& first = call.operands[0].type;
  const bool packs = name.contains("2x16");
  const bool selects = name == "mix" && call.operands[2].type.base == Base::boolean;
  const bool is_scalar_geometry =
      first.is_scalar() && is_listed(name, "normalize reflect refract faceforward");
  switch (language) {
    case Language::es300:
      return false;
    case Language::glsl330:
      return packs;
    case Language::godot:
      return is_scalar_geometry || (selects && first.is_scalar());
    case Language::hlsl:
      return packs || selects || is_scalar_geometry ||
             is_listed(name, "mod tanh asinh acosh atanh inverse outerProduct");
    case Language::es100:
      break;
  }
  return selects || (first.is_whole() && is_listed(name, "abs sign min max clamp")) ||
         is_listed(name,
                   "trunc round roundEven sinh cosh tanh asinh acosh atanh isnan isinf inverse "
                   "determinant transpose outerProduct modf");
}

/// `return T(...);` with one argument for each index below `count`, which is `{0}` in `part`.
std::string returning_each(int count, std::string_view part) {
  std::vector<std::string> parts;
  for (int i = 0; i < count; ++i) parts.push_back(fmt::format(fmt::runtime(part), i));
  return fmt::format("return T({});", joined(parts));
}

/// Its parameters' names, and its body.
std::pair<std::string_view, std::string> formula_for(const Expr& call) {
  const Type& type = call.type;
  const Type& first = call.operands[0].type;
  const std::string& name = call.text;
  if (name == "inverse") return {"m", std::string(inverse_bodies.at(first.rows - 2))};
  if (name == "determinant") return {"m", std::string(determinant_bodies.at(first.rows - 2))};
  if (name == "outerProduct") return {"c r", returning_each(type.columns, "c * r[{}]")};
  if (name == "transpose") {
    std::vector<std::string> row;
    for (int i = 0; i < first.columns; ++i) row.push_back(fmt::format("m[{}][{{0}}]", i));
    return {"m", returning_each(first.rows, joined(row))};
  }
  const auto each = [&](std::string_view part) {
    return returning_each(type.rows, replaced(part, "#", type.is_scalar() ? "" : "[{0}]"));
  };
  if (name == "mix") return {"x y chosen", each("chosen# ? y# : x#")};
  if (name == "isnan") return {"x", each("!(x# < 0.0 || x# >= 0.0)")};
  if (name == "isinf") return {"x", each("abs(x#) > 3.4e38")};
  const Formula& formula =
      formulas.at(std::ranges::find(formulas, name, &Formula::name) - formulas.begin());
  return {formula.parameters, std::string(formula.body)};
}

void replace_builtin(Module& module, Expr& call) {
  if (call.text == "modf") {
    const Bindings types = {.types = {{"T", call.type}}};
    call = make_call(
        parse_function(module, "T modf(T x, out T whole) { whole = trunc(x); return x - whole; }",
                       types, glsl_name(call.type)),
        std::move(call.operands));
  } else if (call.type.is_whole() && is_listed(call.text, "abs sign min max clamp")) {
    for (Expr& argument : call.operands) argument = converted(std::move(argument), Base::real);
    call = converted(*make_builtin(call.text, std::move(call.operands)), Base::integer);
  } else {
    const auto [parameters, body] = formula_for(call);
    call = call_helper(module, call.text, call.type, parameters, body, std::move(call.operands));
  }
}

bool is_never_negative(const Expr& expr) {
  const auto operand = [&](std::size_t i) { return is_never_negative(expr.operands[i]); };
  if (expr.kind != Expr::Kind::builtin) return fold_scalar(expr) >= 0;
  if (expr.text == "max") return operand(0) || operand(1);
  if (expr.text == "clamp") return operand(1);
  return is_listed(expr.text, "abs length distance sqrt exp exp2 fract smoothstep step");
}

/// Whorl multiplies out a small whole power, as Direct3D does, so its base may be negative. On
/// other drivers that would be NaN.
void multiply_out(Module& module, Expr& call) {
  constexpr int lowest = -5;
  constexpr int highest = 9;
  const double exponent = fold_scalar(call.operands[1]).value_or(0.5);
  if (exponent != std::floor(exponent) || exponent < lowest || exponent > highest ||
      exponent == 0 || is_never_negative(call.operands[0]) || !fold(call.operands[0]).empty()) {
    return;
  }
  const auto count = static_cast<std::size_t>(std::abs(exponent));
  const std::string product = joined(std::vector<std::string>(count, "x"), " * ");
  call = call_helper(module, fmt::format("{}power{}", exponent < 0 ? "inverse_" : "", count),
                     call.type, "x",
                     fmt::format("return {}({});", exponent < 0 ? "1.0 / " : "", product),
                     list_of(std::move(call.operands[0])));
}

}  // namespace

void replace_builtins(Module& module, Language language) {
  for_each_expr(module, [&](Expr& expr) {
    if (expr.kind != Expr::Kind::builtin) return;
    if (expr.text == "pow") {
      multiply_out(module, expr);
    } else if (is_lacking(expr, language)) {
      replace_builtin(module, expr);
    }
  });
}

}  // namespace whorl::convert
