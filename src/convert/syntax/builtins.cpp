// The types of GLSL's built-in functions.

#include <algorithm>

#include "convert/syntax/build.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// Each of these gives the type of its widest argument.
constexpr std::string_view float_functions =
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 "
    "log2 sqrt inversesqrt floor ceil fract trunc round roundEven mod modf mix step smoothstep fma "
    "cross normalize faceforward reflect refract matrixCompMult inverse dFdx dFdy fwidth";
constexpr std::string_view number_functions = "abs sign min max clamp not";

constexpr std::string_view measures = "length distance dot determinant";
constexpr std::string_view comparisons =
    "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual isnan isinf";
constexpr std::string_view texture_functions =
    "texture textureLod textureGrad textureOffset textureLodOffset textureGradOffset textureProj "
    "textureProjLod textureProjGrad textureProjOffset texelFetch texelFetchOffset textureSize";
constexpr std::string_view other_functions =
    "any all transpose outerProduct floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat "
    "packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16 packHalf2x16 unpackHalf2x16";

/// `texture2DLodEXT` is `textureLod`, `dFdxFine` is `dFdx`, and so on.
std::string modern_name(std::string_view name) {
  for (const std::string_view ending : {"EXT", "ARB", "Fine", "Coarse"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  for (const std::string_view old : {"texture2D", "texture3D", "textureCube"}) {
    if (name.starts_with(old)) return "texture" + std::string(name.substr(old.size()));
  }
  return std::string(name);
}

Type texture_result(const std::string& name, std::vector<Expr>& arguments) {
  const TextureKind kind = arguments[0].type.kind;
  if (name == "textureSize") {
    return vector_type(kind == TextureKind::flat || kind == TextureKind::cube ? 2 : 3,
                       Base::integer);
  }
  if (name.starts_with("texelFetch")) return vector_type(4);
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const bool is_offset = name.ends_with("Offset") && i > 1 && arguments[i].type.is_vector() &&
                           arguments[i].type.is_whole();
    if (!is_offset) arguments[i] = converted(std::move(arguments[i]), Base::real);
  }
  return vector_type(4);
}

Type other_result(std::string_view name, const std::vector<Expr>& arguments) {
  const Type& first = arguments[0].type;
  if (name == "transpose") return {Base::real, first.columns, first.rows};
  if (name == "outerProduct") return {Base::real, first.rows, arguments[1].type.rows};
  if (name.starts_with("pack")) return {Base::natural};
  if (name.starts_with("unpack")) return vector_type(2);
  if (name.ends_with("ToFloat")) return first.with_base(Base::real);
  if (name.ends_with("ToInt")) return first.with_base(Base::integer);
  return name.ends_with("ToUint") ? first.with_base(Base::natural) : bool_type;
}

Type result_of(const std::string& name, std::vector<Expr>& arguments) {
  if (is_listed(name, texture_functions)) return texture_result(name, arguments);
  if (is_listed(name, other_functions)) return other_result(name, arguments);
  const bool selects = name == "mix" && arguments.back().type.base == Base::boolean;
  const bool takes_floats = is_listed(name, float_functions) || is_listed(name, measures);
  Type widest = {takes_floats && !selects ? Base::real : Base::none};
  for (const Expr& argument : arguments) {
    widest = {std::max(widest.base, argument.type.base), std::max(widest.rows, argument.type.rows),
              argument.type.columns};
  }
  for (std::size_t i = 0; i < arguments.size() - (selects ? 1 : 0); ++i) {
    arguments[i] = converted(std::move(arguments[i]), widest.base);
  }
  if (is_listed(name, measures)) return float_type;
  return is_listed(name, comparisons) ? widest.with_base(Base::boolean) : widest;
}

}  // namespace

bool is_builtin_name(std::string_view name) {
  const std::string modern = modern_name(name);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{float_functions, number_functions, measures,
                                              comparisons, texture_functions, other_functions},
      [&](std::string_view names) { return is_listed(modern, names); });
}

std::optional<Expr> make_builtin(std::string_view name, std::vector<Expr> arguments) {
  if (!is_builtin_name(name) || arguments.empty()) return std::nullopt;
  std::string modern = modern_name(name);
  const Type type = result_of(modern, arguments);
  if (modern == "fma") {
    return make_binary("+", make_binary("*", arguments.at(0), arguments.at(1)), arguments.at(2));
  }
  return make_node(Expr::Kind::builtin, type, std::move(modern), std::move(arguments));
}

}  // namespace whorl::convert
