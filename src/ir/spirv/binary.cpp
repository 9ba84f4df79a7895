#include "ir/spirv/binary.h"

#include <algorithm>

#include "base/error.h"

namespace whorl::ir::spirv {
namespace {

constexpr std::size_t header_words = 5;
constexpr std::uint32_t undefined = UINT32_MAX;

bool is(const Instruction& instruction, spv::Op op) { return instruction.op == op; }

}  // namespace

void expect(bool holds) {
  if (!holds) throw ShaderFault(Code::shader_error, "the shader's SPIR-V is malformed");
}

std::uint32_t Instruction::operator[](std::size_t i) const {
  expect(i < operands.size());
  return operands[i];
}

std::span<const std::uint32_t> Instruction::from(std::size_t i) const {
  expect(i <= operands.size());
  return operands.subspan(i);
}

std::string Instruction::text_from(std::size_t i) const {
  const auto bytes = std::as_bytes(from(i));
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return std::string(text.substr(0, text.find('\0')));
}

Binary::Binary(std::span<const std::uint32_t> words) {
  // glslang leaves gaps among its ids, but far fewer than this.
  expect(words.size() > header_words && words[0] == spv::MagicNumber &&
         words[3] / 16 < words.size());
  positions_.assign(words[3], undefined);
  for (auto rest = words.subspan(header_words); !rest.empty();) {
    const std::size_t length = length_of(rest);
    expect(length > 0 && length <= rest.size());
    instructions_.push_back({spv::Op(rest[0] & spv::OpCodeMask), rest.subspan(1, length - 1)});
    index(instructions_.back());
    rest = rest.subspan(length);
  }
}

// An instruction's length has 16 bits, and glslang lets that of a very long array overflow.
std::size_t Binary::length_of(std::span<const std::uint32_t> words) const {
  constexpr std::size_t words_before_elements = 3;
  const auto op = spv::Op(words[0] & spv::OpCodeMask);
  const bool lists_parts =
      op == spv::Op::OpConstantComposite || op == spv::Op::OpCompositeConstruct;
  if (lists_parts && words.size() > 1 && is((*this)[words[1]], spv::Op::OpTypeArray)) {
    const Id length = (*this)[words[1]][2];
    return words_before_elements + (*this)[length][2];
  }
  return words[0] >> spv::WordCountShift;
}

void Binary::index(const Instruction& instruction) {
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(instruction.op, &has_result, &has_type);
  if (has_result) {
    const Id id = instruction[has_type ? 1 : 0];
    expect(id > 0 && id < positions_.size() && positions_[id] == undefined);
    positions_[id] = instructions_.size() - 1;
  } else if (is(instruction, spv::Op::OpName)) {
    names_[{instruction[0], whole}] = instruction.text_from(1);
  } else if (is(instruction, spv::Op::OpMemberName)) {
    names_[{instruction[0], instruction[1]}] = instruction.text_from(2);
  } else if (is(instruction, spv::Op::OpDecorate)) {
    decorations_[{instruction[0], spv::Decoration(instruction[1])}] =
        instruction.operands.size() > 2 ? instruction[2] : 0;
  } else if (is(instruction, spv::Op::OpEntryPoint)) {
    entry_point_ = instruction[1];
  }
}

std::size_t Binary::position(Id id) const {
  expect(id < positions_.size() && positions_[id] != undefined);
  return positions_[id];
}

std::span<const Instruction> Binary::from(Id id) const {
  return std::span(instructions_).subspan(position(id));
}

std::span<const Instruction> Binary::function(Id id) const {
  const auto rest = from(id);
  expect(is(rest[0], spv::Op::OpFunction));
  return {rest.begin(), std::ranges::find(rest, spv::Op::OpFunctionEnd, &Instruction::op)};
}

std::span<const Instruction> Binary::declarations() const {
  return {instructions_.begin(),
          std::ranges::find(instructions_, spv::Op::OpFunction, &Instruction::op)};
}

std::string Binary::member_name(Id id, std::uint32_t member) const {
  const auto found = names_.find({id, member});
  return found == names_.end() ? "" : found->second;
}

std::optional<std::uint32_t> Binary::decoration(Id id, spv::Decoration kind) const {
  const auto found = decorations_.find({id, kind});
  return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace whorl::ir::spirv
