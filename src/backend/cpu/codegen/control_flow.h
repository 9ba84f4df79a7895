#pragma once

#include <unordered_map>
#include <vector>

#include "backend/cpu/codegen/statements.h"
#include "backend/cpu/codegen/work_meter.h"

namespace whorl::cpu {

/// Emits one function's branches, scopes and loops.
///
/// A uniform branch is a real branch. At a varying one, the code runs both sides under masks.
/// Lanes that jump out early wait at their label, with their values blended into its slots, while
/// the code resumes with the innermost lanes that were set aside. A group with no live lane skips
/// the code, if that is long enough to be worth the test.
class ControlFlow {
 public:
  ControlFlow(Emission& emission, Statements& statements, WorkMeter& meter);

  /// Afterwards, the insertion point is where every lane has returned.
  void emit_function(const ir::Function& function, Lanes mask);

 private:
  struct Receiver {
    Slot slot;
    /// What the slot holds for each lane that has not yet arrived, so passing it takes no blend.
    ir::Value already = ir::Value::none;
    /// A loop parameter's slot is also where lanes that have left keep a result.
    bool keeps_results = false;
  };

  struct Target {
    llvm::BasicBlock* block = nullptr;
    std::vector<Receiver> receivers;
    Slot mask;  ///< Empty if the lanes that enter are the lanes that arrive.
    /// An alloca for the groups that arrive. If lanes wait here, all that entered go on.
    llvm::Value* groups = nullptr;
    bool is_loop = false;
    bool waits = false;
    bool arrived = false;
    bool maybe_empty = false;
    int loop_depth = 0;
  };

  void emit_block(const ir::Block& block);
  void emit(const ir::Jump& jump);
  void emit(const ir::If& branch);
  void emit(const ir::Scope& scope);
  void emit(const ir::Loop& loop);

  Target& open_scope(const ir::Scope& scope);
  Target& open_loop(const ir::Loop& loop);
  bool share_with_loop(const ir::Scope& scope, std::size_t result, Receiver& receiver);
  void preload(const ir::Scope& scope, std::size_t result, Receiver& receiver);
  void wait_at(Target& target, const ir::Jump& jump);
  void take(const Target& target, const ir::Values& values);
  void send_groups(const Target& target);

  [[nodiscard]] bool is_worth_skipping(std::span<const ir::Statement> rest) const;
  void skip_if_no_lanes();

  Slot new_slot(ir::Value like);
  Lanes live_lanes() { return mask_.empty() ? vectors_.every_lane() : mask_; }

  const ir::Module& module_;
  const ir::Divergence& divergence_;
  const ir::LoopWork& loop_work_;
  Vectors& vectors_;
  llvm::IRBuilder<>& ir_;
  Statements& statements_;
  Slots& slots_;
  WorkMeter& meter_;
  std::unordered_map<ir::Label, std::vector<const ir::Jump*>> jumps_;
  std::unordered_map<ir::Label, Target> targets_;
  std::vector<llvm::BasicBlock*> resume_;  ///< Where to go when the live lanes have all left.
  Lanes mask_;
  bool maybe_empty_ = false;
  int loop_depth_ = 0;
};

}  // namespace whorl::cpu
