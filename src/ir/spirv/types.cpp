#include "ir/spirv/types.h"

#include <algorithm>

#include "base/error.h"
#include "ir/limits.h"

namespace whorl::ir::spirv {
namespace {

using Kind = DataType::Kind;
using enum spv::Op;

constexpr Limit type_depth_limit{"the nesting of a type", 256, "levels"};

DataType scalar(ScalarKind kind, std::uint32_t bits) {
  if (bits != 32)
    throw ShaderFault(Code::unsupported,
                      "only 32-bit numbers are supported: use float, int or uint");
  return {.kind = Kind::scalar, .scalar = kind, .size = 1};
}

TextureKind texture_kind(const Instruction& image) {
  const auto dimension = spv::Dim(image[2]);
  const bool arrayed = image[4] != 0;
  const bool plain = image[5] == 0 && image[6] != 2;
  if (plain && dimension == spv::Dim::Dim2D)
    return arrayed ? TextureKind::array : TextureKind::flat;
  if (plain && dimension == spv::Dim::Dim3D) return TextureKind::volume;
  if (plain && dimension == spv::Dim::Cube && !arrayed) return TextureKind::cube;
  throw ShaderFault(Code::unsupported, "only 2D, 2D array, 3D and cube samplers are supported");
}

void append_words(const DataType& type, std::vector<Type>& words) {
  if (type.kind == Kind::sampler) {
    words.push_back(Type::integer);
  } else if (type.kind == Kind::scalar) {
    words.push_back(type.scalar == ScalarKind::real      ? Type::real
                    : type.scalar == ScalarKind::boolean ? Type::boolean
                                                         : Type::integer);
  }
  for (int i = 0; i < type.length; ++i) {
    append_words(type.kind == Kind::record ? *type.members[i] : *type.element, words);
  }
}

}  // namespace

DataType::Part DataType::part(std::int32_t index) const {
  expect(length > 0);
  index = std::clamp(index, 0, length - 1);
  if (kind != Kind::record) return {element, index * element->size};
  int offset = 0;
  for (int i = 0; i < index; ++i) offset += members[i]->size;
  return {members[index], offset};
}

std::vector<Type> DataType::words() const {
  std::vector<Type> result;
  append_words(*this, result);
  return result;
}

Types::Types(const Binary& binary) : binary_(binary) {
  for (const Instruction& instruction : binary.declarations()) {
    if (auto type = read(instruction)) {
      type->id = instruction[0];
      type_depth_limit.check(type->depth);
      types_.emplace(instruction[0], std::move(*type));
    }
  }
}

std::optional<DataType> Types::read(const Instruction& instruction) const {
  switch (instruction.op) {
    case OpTypeVoid:
      return DataType{};
    case OpTypeBool:
      return scalar(ScalarKind::boolean, 32);
    case OpTypeFloat:
      return scalar(ScalarKind::real, instruction[1]);
    case OpTypeInt:
      return scalar(instruction[2] != 0 ? ScalarKind::signed_integer : ScalarKind::unsigned_integer,
                    instruction[1]);
    case OpTypeVector:
    case OpTypeMatrix: {
      const bool is_vector = instruction.op == OpTypeVector;
      expect((*this)[instruction[1]].kind == (is_vector ? Kind::scalar : Kind::vector));
      expect(instruction[2] >= 2 && instruction[2] <= 4);
      return sequence(is_vector ? Kind::vector : Kind::matrix, instruction[1], instruction[2]);
    }
    case OpTypeArray:
      return sequence(Kind::array, instruction[1], binary_[instruction[2]][2]);
    case OpTypeRuntimeArray:
      throw ShaderFault(Code::unsupported, "storage buffers are not supported");
    case OpTypeStruct:
      return record(instruction);
    case OpTypeImage:
      return DataType{.kind = Kind::sampler, .texture = texture_kind(instruction), .size = 1};
    case OpTypeSampledImage:
      return (*this)[instruction[1]];
    case OpTypePointer:
      return DataType{.kind = Kind::pointer, .element = &(*this)[instruction[2]]};
    default:
      return std::nullopt;
  }
}

DataType Types::sequence(Kind kind, Id element, std::uint32_t length) const {
  const DataType& inner = (*this)[element];
  expect(length > 0 && inner.size > 0);
  array_length_limit.check(length);
  type_size_limit.check(std::int64_t{inner.size} * length);
  return {.kind = kind,
          .scalar = inner.scalar,
          .element = &inner,
          .length = static_cast<int>(length),
          .size = inner.size * static_cast<int>(length),
          .depth = inner.depth + 1};
}

DataType Types::record(const Instruction& instruction) const {
  DataType type{.kind = Kind::record};
  for (const Id id : instruction.from(1)) {
    const DataType& member = (*this)[id];
    expect(member.size > 0);
    type.members.push_back(&member);
    ++type.length;
    type.depth = std::max(type.depth, member.depth + 1);
    type_size_limit.check(type.size += member.size);
  }
  return type;
}

const DataType& Types::operator[](Id type) const {
  const auto found = types_.find(type);
  expect(found != types_.end());
  return found->second;
}

const DataType& Types::behind(Id pointer) const {
  const DataType& type = of(pointer);
  expect(type.kind == Kind::pointer);
  return *type.element;
}

std::vector<std::uint32_t> Types::constant(Id id) const {
  const Instruction& instruction = binary_[id];
  const DataType& type = of(id);
  expect(is_constant(instruction));
  if (instruction.op == OpConstantComposite) {
    std::vector<std::uint32_t> words;
    for (const Id part : instruction.from(2)) {
      expect(of(part).depth < type.depth && std::ssize(words) < type.size);
      words.append_range(constant(part));
    }
    expect(std::ssize(words) == type.size);
    return words;
  }
  const std::uint32_t word =
      instruction.op == OpConstant ? instruction[2] : instruction.op == OpConstantTrue;
  return std::vector<std::uint32_t>(type.size, word);
}

bool is_constant(const Instruction& instruction) {
  const spv::Op op = instruction.op;
  return op == OpConstant || op == OpConstantComposite || op == OpConstantTrue ||
         op == OpConstantFalse || op == OpConstantNull || op == OpUndef;
}

}  // namespace whorl::ir::spirv
