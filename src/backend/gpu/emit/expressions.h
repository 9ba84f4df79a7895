#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "backend/gpu/emit/placement.h"
#include "ir/ir.h"

namespace whorl::gpu {

std::string_view type_name(ir::Type type);
std::string sampler_name(int sampler);

/// Spells values and simple statements in GLSL, and keeps track of the globals that they name.
class Expressions {
 public:
  explicit Expressions(const ir::Module& module) : module_(module) {}

  /// A name or a literal, which can stand as any operand.
  std::string name(ir::Value value);
  std::string names(std::span<const ir::Value> values);
  std::string formula(const ir::Definition& definition);
  /// A vector of four.
  std::string lookup(const ir::SampleRequest& request);
  std::string load(const ir::Address& address, ir::Type type);

  // Statements. One that has nothing to do is empty.
  std::string store(const ir::Address& address, ir::Value value);
  std::string clear(ir::VariableId variable);
  std::string compute_per_frame(ir::Value value);
  std::string compute_per_frame(TableId table);

  /// Declarations for all that has been spelt.
  [[nodiscard]] std::string globals() const { return globals_; }
  /// Which word of the shader's uniforms each word of the GLSL's array `words` is.
  [[nodiscard]] const std::vector<std::uint32_t>& uniform_words() const { return uniform_words_; }

 private:
  std::string vector(std::string_view prefix, std::span<const ir::Value> values);
  std::string entry(const ir::Definition& lookup);
  std::string element(const ir::Address& address);
  ir::Type declared_type(ir::VariableId variable);

  const ir::Module& module_;
  std::string globals_;
  std::vector<std::uint32_t> uniform_words_;
  std::map<std::uint32_t, std::size_t> word_places_;
  std::map<std::uint32_t, std::size_t> table_places_;  ///< Of those that hold only uniforms.
  std::map<ir::VariableId, ir::Type> variables_;
};

}  // namespace whorl::gpu
