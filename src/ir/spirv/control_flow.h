#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/spirv/memory.h"

namespace whorl::ir::spirv {

/// What ControlFlow leaves to the translator of the function.
class FlowClient {
 public:
  virtual ~FlowClient() = default;
  /// Any instruction that does not end a block.
  virtual void translate(const Instruction& instruction) = 0;
  /// A block's label, or its ending before that is translated.
  virtual void pass(const Instruction& instruction) = 0;
  /// `value` is empty for a bare return.
  virtual void leave_function(const Values& value) = 0;
  /// Returns whether the pixel runs on, as a helper.
  virtual bool discard() = 0;
  virtual void end_iteration() = 0;
};

/// Turns the blocks of one function, as glslang structures them, into scopes, branches and loops.
class ControlFlow {
 public:
  ControlFlow(Operands& operands, Memory& memory, FlowClient& client);

  /// Translates from this block until every path has left the builder's current block.
  void follow(Id block);

 private:
  /// Each of these returns the block to go on with, or 0 if there is none.
  Id translate_block(Id block);
  Id translate_ending(const Instruction& ending, Id block);
  Id translate_selection(Id merge, const Instruction& ending, Id block);
  Id translate_loop(const Instruction& merge, const Instruction& ending, Id header);
  Id take_edge(Id from, Id to);

  void translate_switch(const Instruction& ending, Id merge);
  void translate_case(Id first, Id next, VariableId falling, Value matches);
  /// Runs `body` in a scope that branches to `merge` leave.
  void within_scope(Id merge, const std::function<void()>& body);
  void skip_to_merge();

  Operands& operands_;
  Memory& memory_;
  FlowClient& client_;
  const Binary& binary_;
  Builder& builder_;
  std::unordered_map<Id, std::function<void()>> exits_;  ///< How to branch to each open target.
  std::vector<Label> merges_;
  std::unordered_set<Id> translated_;
};

}  // namespace whorl::ir::spirv
