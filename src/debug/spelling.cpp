#include "debug/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace whorl::debug {
namespace {

using enum spv::Op;
using ir::ScalarKind;

// clang-format off
/// In the order of GLSL.std.450, from 1, as far as those that give floats from floats.
constexpr auto built_ins = std::to_array<std::string_view>({
    "round", "roundEven", "trunc", "abs", "abs", "sign", "sign", "floor", "ceil", "fract",
    "radians", "degrees", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh",
    "asinh", "acosh", "atanh", "atan", "pow", "exp", "log", "exp2", "log2", "sqrt", "inversesqrt",
    "determinant", "inverse", "modf", "modf", "min", "min", "min", "max", "max", "max", "clamp",
    "clamp", "clamp", "mix", "mix", "step", "smoothstep", "fma", "frexp", "frexp", "ldexp",
    "packSnorm4x8", "packUnorm4x8", "packSnorm2x16", "packUnorm2x16", "packHalf2x16",
    "packDouble2x32", "unpackSnorm2x16", "unpackUnorm2x16", "unpackHalf2x16", "unpackSnorm4x8",
    "unpackUnorm4x8", "unpackDouble2x32", "length", "distance", "cross", "normalize",
    "faceforward", "reflect", "refract"});

std::string_view symbol_of(spv::Op op) {
  switch (op) {
    case OpFAdd: return "+";
    case OpFSub: return "-";
    case OpFDiv: case OpSDiv: case OpUDiv: return "/";
    case OpSMod: case OpSRem: case OpUMod: return "%";
    case OpShiftLeftLogical: return "<<";
    case OpShiftRightLogical: case OpShiftRightArithmetic: return ">>";
    case OpFMod: return "mod";
    case OpDot: return "dot";
    case OpOuterProduct: return "outerProduct";
    case OpConvertFToS: return "int";
    case OpConvertFToU: return "uint";
    case OpImageFetch: return "texelFetch";
    case OpDPdx: case OpDPdxFine: case OpDPdxCoarse: return "dFdx";
    case OpDPdy: case OpDPdyFine: case OpDPdyCoarse: return "dFdy";
    default: return is_derivative(op) ? "fwidth" : is_lookup(op) ? "texture" : "*";
  }
}
// clang-format on

double number_of(ScalarKind kind, std::uint32_t word) {
  if (kind == ScalarKind::real) return std::bit_cast<float>(word);
  if (kind == ScalarKind::signed_integer) return static_cast<std::int32_t>(word);
  return word;
}

std::string spell_scalar(ScalarKind kind, std::uint32_t word) {
  const double number = number_of(kind, word);
  if (kind == ScalarKind::boolean) return word != 0 ? "true" : "false";
  if (std::isnan(number)) return "NaN";
  return kind == ScalarKind::real ? fmt::format("{:g}", number) : fmt::format("{:.0f}", number);
}

/// The members or elements of a value, as far as its words were traced.
std::vector<Datum> parts_of(Datum whole) {
  std::vector<Datum> parts;
  for (int i = 0; i < whole.type->length; ++i) {
    const auto [type, offset] = whole.type->part(i);
    if (offset >= std::ssize(whole.words)) break;
    const auto rest = whole.words.subspan(offset);
    parts.push_back({type, rest.first(std::min<std::size_t>(rest.size(), type->size))});
  }
  return parts;
}

}  // namespace

std::string spell_type(const Sites& sites, const DataType& type) {
  constexpr std::array scalars = {"float", "int", "uint", "bool"};
  constexpr std::array vectors = {"vec", "ivec", "uvec", "bvec"};
  const auto kind = static_cast<std::size_t>(type.scalar);
  switch (type.kind) {
    case DataType::Kind::scalar:
      return scalars.at(kind);
    case DataType::Kind::vector:
      return fmt::format("{}{}", vectors.at(kind), type.length);
    case DataType::Kind::matrix:
      if (type.length == type.element->length) return fmt::format("mat{}", type.length);
      return fmt::format("mat{}x{}", type.length, type.element->length);
    case DataType::Kind::array:
      return fmt::format("{}[{}]", spell_type(sites, *type.element), type.length);
    case DataType::Kind::record:
      return sites.name(type.id);
    default:
      return "sampler";
  }
}

std::string spell_value(const Sites& sites, Datum value) {
  const DataType& type = *value.type;
  if (type.kind == DataType::Kind::scalar) return spell_scalar(type.scalar, value.words[0]);
  if (type.kind == DataType::Kind::sampler) {
    const auto& samplers = sites.program.interface.samplers;
    return value.words[0] < samplers.size() ? samplers[value.words[0]].name : "sampler";
  }
  std::string text;
  int count = 0;
  for (const Datum part : parts_of(value)) {
    if (count > 0) text += ", ";
    if (type.kind == DataType::Kind::record)
      text += sites.program.binary.member_name(type.id, count) + ": ";
    text += spell_value(sites, part);
    ++count;
  }
  if (count < type.length) text += ", ...";
  const std::string_view marks = type.kind == DataType::Kind::record  ? "{}"
                                 : type.kind == DataType::Kind::array ? "[]"
                                                                      : "()";
  return marks[0] + text + marks[1];
}

std::string spell_operation(const Sites& sites, const Instruction& instruction,
                            std::span<const Datum> operands) {
  std::vector<std::string> texts;
  for (const Datum operand : operands) texts.push_back(spell_value(sites, operand));
  if (instruction.op == OpVectorExtractDynamic) return fmt::format("{}[{}]", texts[0], texts[1]);
  std::string_view symbol = symbol_of(instruction.op);
  if (instruction.op == OpExtInst) {
    symbol = instruction[3] <= built_ins.size() ? built_ins.at(instruction[3] - 1) : "function";
  }
  if (symbol.size() > 2) {
    std::string list;
    for (const std::string& text : texts) list += (list.empty() ? "" : ", ") + text;
    return fmt::format("{}({})", symbol, list);
  }
  if (texts.size() == 2) return fmt::format("{} {} {}", texts[0], symbol, texts[1]);
  const spv::Op right = sites.program.binary[instruction[3]].op;
  if (right == OpFMul || right == OpVectorTimesScalar) {
    return fmt::format("{} {} {} * {}", texts[0], symbol, texts[1], texts[2]);
  }
  return fmt::format("{} * {} {} {}", texts[0], texts[1], symbol, texts[2]);
}

std::string spell_path(const Sites& sites, Id variable, std::span<const std::uint32_t> indices) {
  std::string path = sites.name(variable);
  const DataType* type = &sites.type(variable);
  for (const std::uint32_t word : indices) {
    const auto index = static_cast<std::int32_t>(word);
    if (type->kind == DataType::Kind::record) {
      path += "." + sites.program.binary.member_name(type->id, word);
    } else {
      path += fmt::format("[{}]", index);
    }
    type = type->part(index).type;
  }
  return path;
}

std::vector<double> numbers_of(Datum value) {
  if (value.type->kind == DataType::Kind::scalar)
    return {number_of(value.type->scalar, value.words[0])};
  std::vector<double> numbers;
  for (const Datum part : parts_of(value)) {
    for (const double number : numbers_of(part)) numbers.push_back(number);
  }
  return numbers;
}

}  // namespace whorl::debug
