#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>

#include <cstdint>

namespace whorl::cpu {

/// Where an instruction goes when the code is cut into stages.
enum class Role : std::uint8_t {
  shared,    ///< It is the same for every group, and runs once, between the stages.
  repeated,  ///< It is free or nearly so, and is done again in each stage that needs it.
  work,      ///< It runs in one stage.
};

/// What each instruction of a function has to do with the groups.
class GroupValues {
 public:
  explicit GroupValues(llvm::Function& function);

  [[nodiscard]] Role role_of(const llvm::Value* value) const { return facts_.lookup(value).role; }
  /// Instructions are numbered in the order of the function's text.
  [[nodiscard]] int position_of(const llvm::Value* value) const {
    return facts_.lookup(value).position;
  }
  /// The position of its last user, where a repeated user stands for its own users.
  [[nodiscard]] int last_use_of(const llvm::Value* value) const {
    return facts_.lookup(value).last_use;
  }

 private:
  struct Facts {
    Role role = Role::shared;
    bool differs = false;     ///< From one group to the next.
    bool is_address = false;  ///< It differs only through the group's number.
    int position = 0;
    int last_use = 0;
  };

  [[nodiscard]] Facts classify(llvm::Instruction& instruction) const;
  void find_last_uses(llvm::Function& function);

  llvm::DenseMap<const llvm::Value*, Facts> facts_;
};

}  // namespace whorl::cpu
