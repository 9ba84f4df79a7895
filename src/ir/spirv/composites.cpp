#include "ir/spirv/composites.h"

#include <algorithm>

#include "ir/limits.h"
#include "ir/terms.h"

namespace whorl::ir::spirv {
namespace {

using enum spv::Op;

DataType::Part part_at(const DataType& whole, std::span<const std::uint32_t> indices) {
  DataType::Part found{&whole, 0};
  for (const std::uint32_t index : indices) {
    const DataType::Part inner = found.type->part(static_cast<std::int32_t>(index));
    found = {inner.type, found.offset + inner.offset};
  }
  return found;
}

Values concatenate(Operands& operands, std::span<const Id> parts) {
  Values values;
  for (const Id part : parts) {
    values.append_range(operands[part]);
    type_size_limit.check(std::ssize(values));
  }
  return values;
}

Values extract(Operands& operands, const Instruction& instruction) {
  const Values& whole = operands[instruction[2]];
  const auto [type, at] = part_at(operands.program().types.of(instruction[2]), instruction.from(3));
  return {whole.begin() + at, whole.begin() + at + type->size};
}

Values insert(Operands& operands, const Instruction& instruction) {
  Values whole = operands[instruction[3]];
  const auto [type, at] = part_at(operands.program().types.of(instruction[3]), instruction.from(4));
  expect(std::ssize(operands[instruction[2]]) == type->size);
  std::ranges::copy(operands[instruction[2]], whole.begin() + at);
  return whole;
}

Values shuffle(Operands& operands, const Instruction& instruction) {
  const Values both = concatenate(operands, std::array{instruction[2], instruction[3]});
  Values values;
  for (const std::uint32_t index : instruction.from(4)) {
    expect(index < both.size());
    values.push_back(both[index]);
  }
  return values;
}

Value index_into(Operands& operands, const Values& vector, Id index) {
  expect(!vector.empty());
  return clamp_index(operands.builder(), operands.scalar(index, Type::integer),
                     static_cast<int>(vector.size()));
}

Values insert_at_index(Operands& operands, const Instruction& instruction) {
  Builder& builder = operands.builder();
  Values vector = operands[instruction[2]];
  const Int index(builder, index_into(operands, vector, instruction[4]));
  const Value given = operands.scalar(instruction[3], builder.module()[vector[0]].type);
  for (int i = 0; i < std::ssize(vector); ++i) {
    vector[i] = builder.pick(equal(index, i).value, given, vector[i]);
  }
  return vector;
}

}  // namespace

Value clamp_index(Builder& builder, Value index, int length) {
  return min(max(Int(builder, index), 0), length - 1).value;
}

std::optional<Values> translate_composite(Operands& operands, const Instruction& instruction) {
  switch (instruction.op) {
    case OpCompositeConstruct:
    case OpCopyObject:
    case OpCopyLogical:
    case OpImage:
      return concatenate(operands, instruction.from(2));
    case OpCompositeExtract:
      return extract(operands, instruction);
    case OpCompositeInsert:
      return insert(operands, instruction);
    case OpVectorShuffle:
      return shuffle(operands, instruction);
    case OpVectorExtractDynamic: {
      const Values& vector = operands[instruction[2]];
      return Values{
          operands.builder().choose(vector, index_into(operands, vector, instruction[3]))};
    }
    case OpVectorInsertDynamic:
      return insert_at_index(operands, instruction);
    default:
      return std::nullopt;
  }
}

}  // namespace whorl::ir::spirv
