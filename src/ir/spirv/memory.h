#pragma once

#include <list>
#include <unordered_map>

#include "ir/spirv/operands.h"

namespace whorl::ir::spirv {

/// A larger array or struct is copied by a loop, and not a word at a time. No variable that large
/// would be kept in registers.
constexpr int most_unrolled_words = 1024;

/// Turns SPIR-V's variables and pointers into addresses.
class Memory {
 public:
  explicit Memory(Operands& operands)
      : operands_(operands), program_(operands.program()), builder_(operands.builder()) {}

  /// Gives `id` a new variable of zeros. A table that never changes needs none.
  void declare(Id id, const DataType& type, bool shared = false);
  /// The same for a variable that the callers of a function fill, so nothing clears it.
  void declare_shared_parameter(Id id, const DataType& type);
  /// Makes `id` read as the frame's inputs.
  void declare_uniform(Id id, UniformPlace place);
  void define_chain(const Instruction& chain);

  Values load(Id id);
  void store(Id id, const Values& values);
  void copy(Id target, Id source) { copy(pointer(target), pointer(source)); }
  void clear(Id id) { builder_.clear(pointer(id).address.variable); }
  [[nodiscard]] bool is_fixed(Id id) const { return pointer(id).fixed != nullptr; }

 private:
  struct Pointer {
    const DataType* type = nullptr;
    Address address;
    const Values* fixed = nullptr;  ///< The words, if they cannot be written.
  };

  [[nodiscard]] const Pointer& pointer(Id id) const;
  Values load(const Pointer& source);
  void store(const Pointer& target, const Values& values);
  void copy(const Pointer& target, const Pointer& source);
  void step_into(Pointer& pointer, Value index);
  void append_uniform(const DataType& type, UniformPlace& next, Values& words);

  Operands& operands_;
  const Program& program_;
  Builder& builder_;
  std::unordered_map<Id, Pointer> pointers_;
  std::list<Values> uniforms_;
};

}  // namespace whorl::ir::spirv
