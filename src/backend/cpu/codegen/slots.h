#pragma once

#include "backend/cpu/codegen/memory.h"

namespace whorl::cpu {

/// A place for one value.
struct Slot {
  llvm::Type* type = nullptr;
  Lanes allocas;  ///< One for each vector, unless it is in scratch memory.
  int scratch_word = 0;

  [[nodiscard]] bool empty() const { return type == nullptr; }
};

/// Makes and accesses one function's slots. They are allocas, which become SSA values once the
/// function is complete. Those of a crowded function are in scratch memory, and stay there.
class Slots {
 public:
  Slots(Vectors& vectors, Memory& memory, ScratchLayout& scratch, bool crowded)
      : vectors_(vectors), memory_(memory), scratch_(scratch), crowded_(crowded) {}

  Slot make(ir::Type type, bool varying);
  Lanes read(const Slot& slot);
  void write(const Slot& slot, const Lanes& value);

 private:
  [[nodiscard]] int parts_of(const Slot& slot) const;
  llvm::Value* address_of(const Slot& slot, int part);

  Vectors& vectors_;
  Memory& memory_;
  ScratchLayout& scratch_;
  bool crowded_;
};

}  // namespace whorl::cpu
