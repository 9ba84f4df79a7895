#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <string>
#include <vector>

namespace whorl::ir::spirv {

using Id = std::uint32_t;

/// Throws ShaderFault unless `holds`. Only a damaged module fails it: glslang's never do.
void expect(bool holds);

/// Every access is checked.
struct Instruction {
  spv::Op op = spv::Op::OpNop;
  std::span<const std::uint32_t> operands;  ///< With the result's type and id, if it has them.

  std::uint32_t operator[](std::size_t i) const;
  [[nodiscard]] std::span<const std::uint32_t> from(std::size_t i) const;
  [[nodiscard]] std::string text_from(std::size_t i) const;
};

/// A SPIR-V module, indexed by id. It refers to the caller's words.
class Binary {
 public:
  explicit Binary(std::span<const std::uint32_t> words);

  [[nodiscard]] const Instruction& operator[](Id id) const { return instructions_[position(id)]; }
  /// From the instruction that defines `id` to the end of the module.
  [[nodiscard]] std::span<const Instruction> from(Id id) const;
  /// From OpFunction up to its OpFunctionEnd.
  [[nodiscard]] std::span<const Instruction> function(Id id) const;
  /// Types, constants and global variables.
  [[nodiscard]] std::span<const Instruction> declarations() const;
  [[nodiscard]] std::size_t position(Id id) const;
  [[nodiscard]] std::size_t position(const Instruction& one) const {
    return &one - instructions_.data();
  }
  [[nodiscard]] Id id_bound() const { return positions_.size(); }
  [[nodiscard]] Id entry_point() const { return entry_point_; }

  [[nodiscard]] std::string name(Id id) const { return member_name(id, whole); }
  [[nodiscard]] std::string member_name(Id id, std::uint32_t member) const;
  /// The decoration's first operand, or 0 if it has none.
  [[nodiscard]] std::optional<std::uint32_t> decoration(Id id, spv::Decoration kind) const;

 private:
  static constexpr std::uint32_t whole = UINT32_MAX;

  [[nodiscard]] std::size_t length_of(std::span<const std::uint32_t> words) const;
  void index(const Instruction& instruction);

  std::vector<Instruction> instructions_;
  std::vector<std::uint32_t> positions_;
  std::map<std::pair<Id, std::uint32_t>, std::string> names_;
  std::map<std::pair<Id, spv::Decoration>, std::uint32_t> decorations_;
  Id entry_point_ = 0;
};

}  // namespace whorl::ir::spirv
