#include "backend/cpu/codegen/slots.h"

namespace whorl::cpu {

Slot Slots::make(ir::Type type, bool varying) {
  Slot slot = {vectors_.type_of(type, varying)};
  if (crowded_) {
    slot.scratch_word = scratch_.reserve(1);
    return slot;
  }
  for (int i = 0; i < parts_of(slot); ++i) slot.allocas.push_back(vectors_.new_alloca(slot.type));
  return slot;
}

int Slots::parts_of(const Slot& slot) const {
  return slot.type->isVectorTy() ? vectors_.shape.vectors() : 1;
}

llvm::Value* Slots::address_of(const Slot& slot, int part) {
  return crowded_ ? memory_.scratch_address(slot.scratch_word, part) : slot.allocas[part];
}

Lanes Slots::read(const Slot& slot) {
  Lanes value;
  for (int i = 0; i < parts_of(slot); ++i) {
    value.push_back(vectors_.ir.CreateLoad(slot.type, address_of(slot, i)));
  }
  return value;
}

void Slots::write(const Slot& slot, const Lanes& value) {
  const Lanes fitted = slot.type->isVectorTy() ? vectors_.spread(value) : value;
  for (int i = 0; i < parts_of(slot); ++i) vectors_.ir.CreateStore(fitted[i], address_of(slot, i));
}

}  // namespace whorl::cpu
