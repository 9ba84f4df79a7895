#include "ir/ir.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "ir/limits.h"

namespace whorl::ir {
namespace {

/// Each pass defines its values afresh, and the old ones stay in the module.
constexpr int values_per_operation = 12;

}  // namespace

std::size_t DefinitionHash::operator()(const Definition& definition) const {
  std::uint64_t hash = std::uint64_t{definition.bits} << 16 | index_of(definition.op) << 8 |
                       index_of(definition.type);
  for (const Value operand : definition.operands) {
    hash = std::rotl(hash * 0x9e3779b97f4a7c15, 23) + index_of(operand);
  }
  return hash;
}

Module::Module() : values_{{.per_frame = true}} {}

std::optional<std::uint32_t> Module::constant_bits(Value value) const {
  const Definition& definition = (*this)[value];
  return definition.op == Op::constant ? std::optional(definition.bits) : std::nullopt;
}

std::optional<float> Module::constant_real(Value value) const {
  const auto bits = constant_bits(value);
  return bits ? std::optional(std::bit_cast<float>(*bits)) : std::nullopt;
}

std::vector<Type> Module::types_of(std::span<const Value> values) const {
  std::vector<Type> types(values.size());
  std::ranges::transform(values, types.begin(), [&](Value value) { return (*this)[value].type; });
  return types;
}

Value Module::add(const Definition& definition) {
  operation_limit.check(std::ssize(values_) / values_per_operation);
  // A value also has a statement, and a place in the tables of the pass that is running.
  constexpr std::int64_t bytes_a_value = 200;
  constexpr std::int64_t step = 4096;
  if (std::ssize(values_) % step == 0) {
    memory_.resize(bytes_a_value * std::ssize(values_), "compiling a shader");
  }
  values_.push_back({.definition = definition,
                     .never_nan = cannot_be_nan(definition),
                     .never_negative = cannot_be_negative(definition)});
  return Value(values_.size() - 1);
}

Value Module::intern(const Definition& definition) {
  const auto [entry, is_new] = interned_.try_emplace(definition);
  if (is_new) {
    entry->second = add(definition);
    values_.back().per_frame = true;
  }
  return entry->second;
}

std::uint32_t Module::intern_table(const Values& entries) {
  const auto [entry, is_new] = table_ids_.try_emplace(entries, tables_.size());
  if (is_new) tables_.push_back(entries);
  return entry->second;
}

VariableId Module::add_variable(Variable variable) {
  variables.push_back(std::move(variable));
  return VariableId(variables.size() - 1);
}

bool Module::cannot_be_negative(const Definition& definition) const {
  const auto [a, b, c] = definition.operands;
  const auto both = [&] { return never_negative(a) && never_negative(b); };
  switch (definition.op) {
    case Op::constant:
      return std::bit_cast<float>(definition.bits) >= 0;
    case Op::fabs:
      return true;
    case Op::fmul:
      return a == b || both();
    case Op::fma:
      return (a == b || both()) && never_negative(c);
    case Op::fadd:
    case Op::fmin:
      return both();
    default:
      return false;
  }
}

bool Module::cannot_be_nan(const Definition& definition) const {
  const auto [a, b, c] = definition.operands;
  switch (definition.op) {
    case Op::constant:
      return !std::isnan(std::bit_cast<float>(definition.bits));
    case Op::from_int:
    case Op::from_uint:
      return true;
    case Op::fneg:
    case Op::fabs:
    case Op::floor:
    case Op::ceil:
    case Op::trunc:
    case Op::round_even:
      return never_nan(a);
    case Op::lesser:
    case Op::greater:
      return never_nan(b);
    case Op::fmin:
    case Op::fmax:
      return never_nan(a) || never_nan(b);
    case Op::pick:
      return never_nan(b) && never_nan(c);
    default:
      return false;
  }
}

}  // namespace whorl::ir
