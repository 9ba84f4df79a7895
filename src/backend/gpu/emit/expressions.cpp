#include "backend/gpu/emit/expressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace whorl::gpu {

using namespace ir;

namespace {

const char* pattern_of(Op op) {
  // clang-format off
  switch (op) {
    case Op::fadd: case Op::iadd: return "{} + {}";
    case Op::fsub: case Op::isub: return "{} - {}";
    case Op::fmul: case Op::imul: return "{} * {}";
    case Op::fdiv: return "{} / {}";
    case Op::fma: return "{} * {} + {}";
    case Op::fneg: return "-{}";
    case Op::fabs: return "abs({})";
    case Op::sqrt: return "sqrt({})";
    case Op::floor: return "floor({})";
    case Op::ceil: return "ceil({})";
    case Op::trunc: return "trunc({})";
    case Op::round_even: return "roundEven({})";
    case Op::lesser: return "{0} < {1} ? {0} : {1}";
    case Op::greater: return "{0} > {1} ? {0} : {1}";
    case Op::flt: case Op::slt: return "{} < {}";
    case Op::fle: case Op::sle: return "{} <= {}";
    case Op::feq: case Op::ieq: return "{} == {}";
    case Op::fne: case Op::ine: case Op::differ: return "{} != {}";
    case Op::udiv: return "{1} == 0 ? -1 : int(uint({0}) / uint({1}))";
    case Op::bit_and: return "{} & {}";
    case Op::bit_or: return "{} | {}";
    case Op::bit_xor: return "{} ^ {}";
    case Op::shl: return "{} << ({} & 31)";
    case Op::shr: return "int(uint({}) >> ({} & 31))";
    case Op::sar: return "{} >> ({} & 31)";
    case Op::smin: case Op::fmin: return "min({}, {})";
    case Op::smax: case Op::fmax: return "max({}, {})";
    case Op::umin: return "int(min(uint({}), uint({})))";
    case Op::ult: return "uint({}) < uint({})";
    case Op::ule: return "uint({}) <= uint({})";
    case Op::both: return "{} && {}";
    case Op::either: return "{} || {}";
    case Op::invert: return "!{}";
    case Op::pick: return "{} ? {} : {}";
    case Op::from_int: return "float({})";
    case Op::from_uint: return "float(uint({}))";
    case Op::narrow_to_int: return "int({})";
    case Op::narrow_to_uint: return "int(uint({}))";
    case Op::as_real: return "intBitsToFloat({})";
    case Op::as_integer: return "floatBitsToInt({})";
    case Op::sin: return "sin({})";
    case Op::cos: return "cos({})";
    case Op::atan2: return "{0} == 0.0 && {1} == 0.0 ? 0.0 : atan({0}, {1})";
    case Op::sinh: return "sinh({})";
    case Op::cosh: return "cosh({})";
    // Some drivers divide one overflowing exponential by another.
    case Op::tanh: return "abs({0}) > 10.0 ? sign({0}) : tanh({0})";
    case Op::exp2: return "exp2({})";
    case Op::log2: return "log2({})";
    case Op::pow: return "pow({}, {})";
    default: throw std::logic_error("an operation with no spelling in GLSL");
  }
  // clang-format on
}

/// `word` is an int.
std::string from_word(Type type, const std::string& word) {
  if (type == Type::integer) return word;
  return type == Type::real ? "intBitsToFloat(" + word + ")" : "bool(" + word + ")";
}

std::string to_word(Type type, const std::string& value) {
  if (type == Type::integer) return value;
  return (type == Type::real ? "floatBitsToInt(" : "int(") + value + ")";
}

std::string literal(Type type, std::uint32_t bits) {
  if (type == Type::boolean) return bits != 0 ? "true" : "false";
  const auto real = std::bit_cast<float>(bits);
  if (type == Type::real && (bits == 0 || std::isnormal(real))) {
    return real < 0 ? fmt::format("({:#})", real) : fmt::format("{:#}", real);
  }
  return from_word(type,
                   bits <= INT32_MAX ? std::to_string(bits) : fmt::format("int({:#x}u)", bits));
}

bool holds_only(const Module& module, std::uint32_t table, Op op) {
  return std::ranges::all_of(module.table(table),
                             [&](Value entry) { return module[entry].op == op; });
}

}  // namespace

std::string_view type_name(Type type) {
  return type == Type::real ? "float" : type == Type::integer ? "int" : "bool";
}

std::string sampler_name(int sampler) { return fmt::format("sampler_{}", sampler); }

std::string Expressions::name(Value value) {
  const Definition& definition = module_[value];
  if (definition.op == Op::constant) return literal(definition.type, definition.bits);
  if (definition.op != Op::uniform) return fmt::format("v{}", index_of(value));
  const auto [known, is_new] = word_places_.try_emplace(definition.bits, uniform_words_.size());
  if (is_new) uniform_words_.push_back(definition.bits);
  const std::size_t place = known->second;
  return from_word(definition.type, fmt::format("words[{}].{}", place / 4, "xyzw"[place % 4]));
}

std::string Expressions::names(std::span<const Value> values) {
  std::string text;
  for (const Value value : values) {
    if (value != Value::none) text += (text.empty() ? "" : ", ") + name(value);
  }
  return text;
}

std::string Expressions::formula(const Definition& definition) {
  if (definition.op == Op::lookup) return entry(definition);
  std::array<std::string, 3> operands;
  std::ranges::transform(definition.inputs(), operands.begin(),
                         [&](Value value) { return name(value); });
  const auto& [a, b, c] = operands;
  // Compilers may take a float to equal itself.
  if (definition.op == Op::fne && a == b) return "isnan(" + a + ")";
  if (definition.op == Op::feq && a == b) return "!isnan(" + a + ")";
  return fmt::format(fmt::runtime(pattern_of(definition.op)), a, b, c);
}

std::string Expressions::entry(const Definition& lookup) {
  const std::string index = name(lookup.operands[0]);
  const auto first = table_places_.find(lookup.bits);
  if (first == table_places_.end()) return fmt::format("table_{}[{}]", lookup.bits, index);
  return from_word(lookup.type,
                   fmt::format("words[({0} + {1}) >> 2][({0} + {1}) & 3]", first->second, index));
}

std::string Expressions::vector(std::string_view prefix, std::span<const Value> values) {
  const auto length = std::ssize(values) - std::ranges::count(values, Value::none);
  return fmt::format("{}vec{}({})", prefix, length, names(values));
}

std::string Expressions::lookup(const SampleRequest& request) {
  const std::string sampler = sampler_name(static_cast<int>(module_[request.sampler].bits));
  if (request.mode == SampleMode::size) {
    const bool has_depth =
        request.kind == TextureKind::volume || request.kind == TextureKind::array;
    return fmt::format("ivec4(textureSize({}, 0), {}0)", sampler, has_depth ? "" : "1, ");
  }
  if (request.mode == SampleMode::fetch) {
    return fmt::format("texelFetch({}, {}, {})", sampler, vector("i", request.coordinates),
                       name(request.level));
  }
  std::string function = "texture";
  std::string arguments = sampler + ", " + vector("", request.coordinates);
  if (request.mode == SampleMode::level) {
    function += "Lod";
    arguments += ", " + name(request.level);
  } else if (request.mode == SampleMode::gradient) {
    function += "Grad";
    arguments += ", " + vector("", request.along_x) + ", " + vector("", request.along_y);
  }
  if (request.offset[0] != Value::none) {
    function += "Offset";
    arguments += ", " + vector("i", request.offset);
  }
  if (request.mode == SampleMode::implicit && request.level != Value::none) {
    arguments += ", " + name(request.level);
  }
  return function + "(" + arguments + ")";
}

/// A variable with words of several types holds their bits.
Type Expressions::declared_type(VariableId variable) {
  const auto [known, is_new] = variables_.try_emplace(variable, Type::integer);
  if (!is_new) return known->second;
  const std::vector<Type>& words = module_[variable].words;
  if (std::ranges::count(words, words[0]) == std::ssize(words)) known->second = words[0];
  globals_ +=
      fmt::format("{} array_{}[{}];\n", type_name(known->second), index_of(variable), words.size());
  return known->second;
}

std::string Expressions::element(const Address& address) {
  const std::string step = address.index == Value::none
                               ? ""
                               : fmt::format(" + {} * {}", name(address.index), address.stride);
  return fmt::format("array_{}[{}{}]", index_of(address.variable), address.offset, step);
}

std::string Expressions::load(const Address& address, Type type) {
  const std::string word = element(address);
  return declared_type(address.variable) == type ? word : from_word(type, word);
}

std::string Expressions::store(const Address& address, Value value) {
  const Type type = module_[value].type;
  const bool fits = declared_type(address.variable) == type;
  const std::string stored = fits ? name(value) : to_word(type, name(value));
  return element(address) + " = " + stored + ";";
}

/// A loop would use up turns that Mesa counts.
std::string Expressions::clear(VariableId variable) {
  const Type type = declared_type(variable);
  std::string zeros = literal(type, 0);
  for (std::size_t i = 1; i < module_[variable].words.size(); ++i) zeros += ", " + literal(type, 0);
  return fmt::format("array_{} = {}[]({});", index_of(variable), type_name(type), zeros);
}

std::string Expressions::compute_per_frame(Value value) {
  globals_ += fmt::format("{} {};\n", type_name(module_[value].type), name(value));
  return name(value) + " = " + formula(module_[value]) + ";";
}

std::string Expressions::compute_per_frame(TableId table) {
  const auto id = static_cast<std::uint32_t>(table);
  const Values& entries = module_.table(id);
  if (holds_only(module_, id, Op::uniform)) {
    table_places_[id] = uniform_words_.size();
    for (const Value uniform : entries) uniform_words_.push_back(module_[uniform].bits);
    return "";
  }
  const std::string_view type = type_name(module_[entries[0]].type);
  const std::string declaration = fmt::format("{} table_{}[{}]", type, id, entries.size());
  const std::string contents = fmt::format(" = {}[]({});", type, names(entries));
  if (holds_only(module_, id, Op::constant)) {
    globals_ += "const " + declaration + contents + "\n";
    return "";
  }
  globals_ += declaration + ";\n";
  return fmt::format("table_{}{}", id, contents);
}

}  // namespace whorl::gpu
