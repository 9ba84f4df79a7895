#pragma once

#include <llvm/IR/IRBuilder.h>

#include <cstdint>
#include <optional>

namespace whorl::cpu {

/// A call that stands for something which only exists once the code has been cut into stages.
enum class Marker : std::uint8_t {
  number,   ///< Gives the number of the group whose turn it is.
  where,    ///< Gives the set of the running groups for which its operand is true.
  running,  ///< The rest of the basic block, and the blocks after it, run for this set of groups.
};

std::optional<Marker> marker_of(const llvm::Value& value);

/// The emitters write the code of one group. This lets that code ask which group it is, and choose
/// which groups go on. A set of groups is an i32, with a bit for each.
class Groups {
 public:
  Groups(llvm::IRBuilder<>& builder, int count) : ir_(builder), count_(count) {}

  [[nodiscard]] bool are_several() const { return count_ > 1; }

  llvm::Value* number();
  llvm::Value* where(llvm::Value* condition);

  /// Only at the start of a basic block. The set must not be empty.
  void run(llvm::Value* set);
  [[nodiscard]] llvm::Value* running() const { return running_; }
  llvm::Value* count_running();

 private:
  llvm::Value* mark(Marker marker, llvm::Value* operand);

  llvm::IRBuilder<>& ir_;
  int count_;
  llvm::Value* running_ = nullptr;
};

}  // namespace whorl::cpu
