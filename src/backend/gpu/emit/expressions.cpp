#include "backend/gpu/emit/expressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace whorl::gpu {

namespace {

const char* pattern_of(ir::Op op) {
  // clang-format off
  switch (op) {
    case ir::Op::fadd: case ir::Op::iadd: return "{} + {}";
    case ir::Op::fsub: case ir::Op::isub: return "{} - {}";
    case ir::Op::fmul: case ir::Op::imul: return "{} * {}";
    case ir::Op::fdiv: return "{} / {}";
    case ir::Op::fma: return "{} * {} + {}";
    case ir::Op::fneg: return "-{}";
    case ir::Op::fabs: return "abs({})";
    case ir::Op::sqrt: return "sqrt({})";
    case ir::Op::floor: return "floor({})";
    case ir::Op::ceil: return "ceil({})";
    case ir::Op::trunc: return "trunc({})";
    case ir::Op::round_even: return "roundEven({})";
    case ir::Op::lesser: return "{0} < {1} ? {0} : {1}";
    case ir::Op::greater: return "{0} > {1} ? {0} : {1}";
    case ir::Op::flt: case ir::Op::slt: return "{} < {}";
    case ir::Op::fle: case ir::Op::sle: return "{} <= {}";
    case ir::Op::feq: case ir::Op::ieq: return "{} == {}";
    case ir::Op::fne: case ir::Op::ine: case ir::Op::differ: return "{} != {}";
    case ir::Op::udiv: return "{1} == 0 ? -1 : int(uint({0}) / uint({1}))";
    case ir::Op::bit_and: return "{} & {}";
    case ir::Op::bit_or: return "{} | {}";
    case ir::Op::bit_xor: return "{} ^ {}";
    case ir::Op::shl: return "{} << ({} & 31)";
    case ir::Op::shr: return "int(uint({}) >> ({} & 31))";
    case ir::Op::sar: return "{} >> ({} & 31)";
    case ir::Op::smin: case ir::Op::fmin: return "min({}, {})";
    case ir::Op::smax: case ir::Op::fmax: return "max({}, {})";
    case ir::Op::umin: return "int(min(uint({}), uint({})))";
    case ir::Op::ult: return "uint({}) < uint({})";
    case ir::Op::ule: return "uint({}) <= uint({})";
    case ir::Op::both: return "{} && {}";
    case ir::Op::either: return "{} || {}";
    case ir::Op::invert: return "!{}";
    case ir::Op::pick: return "{} ? {} : {}";
    case ir::Op::from_int: return "float({})";
    case ir::Op::from_uint: return "float(uint({}))";
    case ir::Op::narrow_to_int: return "int({})";
    case ir::Op::narrow_to_uint: return "int(uint({}))";
    case ir::Op::as_real: return "intBitsToFloat({})";
    case ir::Op::as_integer: return "floatBitsToInt({})";
    case ir::Op::sin: return "sin({})";
    case ir::Op::cos: return "cos({})";
    case ir::Op::atan2: return "{0} == 0.0 && {1} == 0.0 ? 0.0 : atan({0}, {1})";
    case ir::Op::sinh: return "sinh({})";
    case ir::Op::cosh: return "cosh({})";
    // Some drivers divide one overflowing exponential by another.
    case ir::Op::tanh: return "abs({0}) > 10.0 ? sign({0}) : tanh({0})";
    case ir::Op::exp2: return "exp2({})";
    case ir::Op::log2: return "log2({})";
    case ir::Op::pow: return "pow({}, {})";
    default: throw std::logic_error("an operation with no spelling in GLSL");
  }
  // clang-format on
}

/// `word` is an int.
std::string from_word(ir::Type type, const std::string& word) {
  if (type == ir::Type::integer) return word;
  return type == ir::Type::real ? "intBitsToFloat(" + word + ")" : "bool(" + word + ")";
}

std::string to_word(ir::Type type, const std::string& value) {
  if (type == ir::Type::integer) return value;
  return (type == ir::Type::real ? "floatBitsToInt(" : "int(") + value + ")";
}

std::string literal(ir::Type type, std::uint32_t bits) {
  if (type == ir::Type::boolean) return bits != 0 ? "true" : "false";
  const auto real = std::bit_cast<float>(bits);
  if (type == ir::Type::real && (bits == 0 || std::isnormal(real))) {
    return real < 0 ? fmt::format("({:#})", real) : fmt::format("{:#}", real);
  }
  return from_word(type,
                   bits <= INT32_MAX ? std::to_string(bits) : fmt::format("int({:#x}u)", bits));
}

bool holds_only(const ir::Module& module, std::uint32_t table, ir::Op op) {
  return std::ranges::all_of(module.table(table),
                             [&](ir::Value entry) { return module[entry].op == op; });
}

}  // namespace

std::string_view type_name(ir::Type type) {
  return type == ir::Type::real ? "float" : type == ir::Type::integer ? "int" : "bool";
}

std::string sampler_name(int sampler) { return fmt::format("sampler_{}", sampler); }

std::string Expressions::name(ir::Value value) {
  const ir::Definition& definition = module_[value];
  if (definition.op == ir::Op::constant) return literal(definition.type, definition.bits);
  if (definition.op != ir::Op::uniform) return fmt::format("v{}", index_of(value));
  const auto [known, is_new] = word_places_.try_emplace(definition.bits, uniform_words_.size());
  if (is_new) uniform_words_.push_back(definition.bits);
  const std::size_t place = known->second;
  return from_word(definition.type, fmt::format("words[{}].{}", place / 4, "xyzw"[place % 4]));
}

std::string Expressions::names(std::span<const ir::Value> values) {
  std::string text;
  for (const ir::Value value : values) {
    if (value != ir::Value::none) text += (text.empty() ? "" : ", ") + name(value);
  }
  return text;
}

std::string Expressions::formula(const ir::Definition& definition) {
  if (definition.op == ir::Op::lookup) return entry(definition);
  std::array<std::string, 3> operands;
  std::ranges::transform(definition.inputs(), operands.begin(),
                         [&](ir::Value value) { return name(value); });
  const auto& [a, b, c] = operands;
  // Compilers may take a float to equal itself.
  if (definition.op == ir::Op::fne && a == b) return "isnan(" + a + ")";
  if (definition.op == ir::Op::feq && a == b) return "!isnan(" + a + ")";
  return fmt::format(fmt::runtime(pattern_of(definition.op)), a, b, c);
}

std::string Expressions::entry(const ir::Definition& lookup) {
  const std::string index = name(lookup.operands[0]);
  const auto first = table_places_.find(lookup.bits);
  if (first == table_places_.end()) return fmt::format("table_{}[{}]", lookup.bits, index);
  return from_word(lookup.type,
                   fmt::format("words[({0} + {1}) >> 2][({0} + {1}) & 3]", first->second, index));
}

std::string Expressions::vector(std::string_view prefix, std::span<const ir::Value> values) {
  const auto length = std::ssize(values) - std::ranges::count(values, ir::Value::none);
  return fmt::format("{}vec{}({})", prefix, length, names(values));
}

std::string Expressions::lookup(const ir::SampleRequest& request) {
  const std::string sampler = sampler_name(static_cast<int>(module_[request.sampler].bits));
  if (request.mode == ir::SampleMode::size) {
    const bool has_depth =
        request.kind == TextureKind::volume || request.kind == TextureKind::array;
    return fmt::format("ivec4(textureSize({}, 0), {}0)", sampler, has_depth ? "" : "1, ");
  }
  if (request.mode == ir::SampleMode::fetch) {
    return fmt::format("texelFetch({}, {}, {})", sampler, vector("i", request.coordinates),
                       name(request.level));
  }
  std::string function = "texture";
  std::string arguments = sampler + ", " + vector("", request.coordinates);
  if (request.mode == ir::SampleMode::level) {
    function += "Lod";
    arguments += ", " + name(request.level);
  } else if (request.mode == ir::SampleMode::gradient) {
    function += "Grad";
    arguments += ", " + vector("", request.along_x) + ", " + vector("", request.along_y);
  }
  if (request.offset[0] != ir::Value::none) {
    function += "Offset";
    arguments += ", " + vector("i", request.offset);
  }
  if (request.mode == ir::SampleMode::implicit && request.level != ir::Value::none) {
    arguments += ", " + name(request.level);
  }
  return function + "(" + arguments + ")";
}

/// A variable with words of several types holds their bits.
ir::Type Expressions::declared_type(ir::VariableId variable) {
  const auto [known, is_new] = variables_.try_emplace(variable, ir::Type::integer);
  if (!is_new) return known->second;
  const std::vector<ir::Type>& words = module_[variable].words;
  if (std::ranges::count(words, words[0]) == std::ssize(words)) known->second = words[0];
  globals_ +=
      fmt::format("{} array_{}[{}];\n", type_name(known->second), index_of(variable), words.size());
  return known->second;
}

std::string Expressions::element(const ir::Address& address) {
  const std::string step = address.index == ir::Value::none
                               ? ""
                               : fmt::format(" + {} * {}", name(address.index), address.stride);
  return fmt::format("array_{}[{}{}]", index_of(address.variable), address.offset, step);
}

std::string Expressions::load(const ir::Address& address, ir::Type type) {
  const std::string word = element(address);
  return declared_type(address.variable) == type ? word : from_word(type, word);
}

std::string Expressions::store(const ir::Address& address, ir::Value value) {
  const ir::Type type = module_[value].type;
  const bool fits = declared_type(address.variable) == type;
  const std::string stored = fits ? name(value) : to_word(type, name(value));
  return element(address) + " = " + stored + ";";
}

/// A loop would use up iterations that Mesa counts.
std::string Expressions::clear(ir::VariableId variable) {
  const ir::Type type = declared_type(variable);
  std::string zeros = literal(type, 0);
  for (std::size_t i = 1; i < module_[variable].words.size(); ++i) zeros += ", " + literal(type, 0);
  return fmt::format("array_{} = {}[]({});", index_of(variable), type_name(type), zeros);
}

std::string Expressions::compute_per_frame(ir::Value value) {
  globals_ += fmt::format("{} {};\n", type_name(module_[value].type), name(value));
  return name(value) + " = " + formula(module_[value]) + ";";
}

std::string Expressions::compute_per_frame(TableId table) {
  const auto id = static_cast<std::uint32_t>(table);
  const ir::Values& entries = module_.table(id);
  if (holds_only(module_, id, ir::Op::uniform)) {
    table_places_[id] = uniform_words_.size();
    for (const ir::Value uniform : entries) uniform_words_.push_back(module_[uniform].bits);
    return "";
  }
  const std::string_view type = type_name(module_[entries[0]].type);
  const std::string declaration = fmt::format("{} table_{}[{}]", type, id, entries.size());
  const std::string contents = fmt::format(" = {}[]({});", type, names(entries));
  if (holds_only(module_, id, ir::Op::constant)) {
    globals_ += "const " + declaration + contents + "\n";
    return "";
  }
  globals_ += declaration + ";\n";
  return fmt::format("table_{}{}", id, contents);
}

}  // namespace whorl::gpu
