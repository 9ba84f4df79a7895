#pragma once

#include <unordered_map>
#include <vector>

#include "backend/cpu/codegen/slots.h"
#include "backend/cpu/plan.h"
#include "ir/loop_work.h"
#include "ir/passes/divergence.h"

namespace whorl::cpu {

/// What the emitters of a module's functions share.
struct Emission {
  Emission(const Plan& decided, Vectors& emitter);

  const Plan& plan;
  const ir::Module& module;
  ir::Divergence divergence;
  ir::LoopWork loop_work;
  Vectors& vectors;
  ScratchLayout scratch;
  std::vector<llvm::Function*> functions;  ///< Each takes the RowJob and the running groups.
};

/// Emits the statements that do not branch, and knows what each IR value has become.
class Statements {
 public:
  Statements(Emission& emission, Memory& memory, ir::FunctionId function)
      : emission_(emission),
        module_(emission.module),
        vectors_(emission.vectors),
        memory_(memory),
        slots_(vectors_, memory, emission.scratch,
               emission.plan.long_lived.crowded[ir::index_of(function)]) {}

  Slots& slots() { return slots_; }

  Lanes operator[](ir::Value value);
  void define(ir::Value value, Lanes lanes);
  [[nodiscard]] bool is_defined(ir::Value value) const;
  [[nodiscard]] bool is_varying(ir::Value v) const { return emission_.divergence.varying.at(v); }

  /// Emits the first of `block`, with any that are best done together with it. Returns how many.
  std::size_t emit(std::span<const ir::Statement> block, const Lanes& mask);

  /// The two sides of a call. `receive` gives the caller's mask.
  Lanes receive(ir::FunctionId function);
  void give_results(ir::FunctionId id);

 private:
  void count(ir::Value value, const Lanes& mask);
  void emit_compute(ir::Value value, const Lanes& mask);
  std::size_t emit_texels(std::span<const ir::Statement> block, const Lanes& mask);
  void emit_cell_work(const CellWork& work, std::span<const ir::Statement> block,
                      const Lanes& mask);
  void emit_call(const ir::Call& call, const Lanes& mask);
  Lanes index_of(const ir::Address& address);
  void pass(int word, const ir::Values& given, const ir::Values& receivers);
  void take(int word, const ir::Values& receivers);

  Emission& emission_;
  const ir::Module& module_;
  Vectors& vectors_;
  Memory& memory_;
  Slots slots_;
  std::unordered_map<ir::Value, Lanes> values_;
  std::unordered_map<ir::Value, Slot> in_memory_;
};

}  // namespace whorl::cpu
