#include "backend/cpu/codegen/schedule.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <array>
#include <set>
#include <utility>
#include <vector>

#include "backend/cpu/codegen/timing.h"

namespace whorl::cpu {
namespace {

constexpr int vector_pipes = 4;
constexpr int units_of_a_kind = 2;
/// How far an instruction may move ahead of the oldest one. Further gave no more speed.
constexpr int lookahead = 400;
/// A value that this many instructions have not touched is taken to have been spilled.
constexpr int spilled_after = 100;

/// Three quarters of the registers. The rest hold constants and what lives across the block.
int register_budget(Isa isa) { return isa == Isa::avx512 ? 24 : 12; }

struct Node {
  llvm::Instruction* instruction = nullptr;
  InstructionTiming timing;
  int rank = 0;  ///< Its place in the source's order, among those that take a unit.
  llvm::SmallVector<int, 4> operands;
  llvm::SmallVector<int, 4> successors;
  int predecessors_left = 0;
  int uses_left = 0;
  int ready_at = 0;    ///< A cycle.
  int touched_at = 0;  ///< A count of issued instructions.
  bool holds_register = false;
  bool placed = false;
};

class Scheduler {
 public:
  Scheduler(llvm::BasicBlock& block, Isa isa) : block_(block), isa_(isa) {
    for (llvm::Instruction& instruction : block) {
      if (!llvm::isa<llvm::PHINode>(instruction) && !instruction.isTerminator()) add(instruction);
    }
  }

  void run() {
    while (!ready_.empty()) {
      issue_what_fits();
      ++cycle_;
      issued_ = {};
    }
    for (Node& node : nodes_) place(node);
  }

 private:
  void add(llvm::Instruction& instruction) {
    const auto index = static_cast<int>(nodes_.size());
    Node& node = nodes_.emplace_back(Node{&instruction, timing_of(instruction, isa_)});
    index_of_[&instruction] = index;
    if (node.timing.unit == Unit::none) return;
    node.rank = ranked_++;
    const llvm::Type* type = instruction.getType();
    const bool is_mask = isa_ == Isa::avx512 && type->isIntOrIntVectorTy(1);
    node.holds_register = type->isFloatTy() || (type->isVectorTy() && !is_mask);
    link_operands(instruction, index);
    if (instruction.mayReadOrWriteMemory()) {
      if (const int before = std::exchange(last_access_, index); before >= 0) link(before, index);
    }
    if (node.predecessors_left == 0) ready_.insert(index);
  }

  void link(int from, int to) {
    nodes_[from].successors.push_back(to);
    ++nodes_[to].predecessors_left;
  }

  /// Looks through the instructions that take no unit.
  void link_operands(llvm::Instruction& instruction, int user) {
    for (llvm::Value* operand : instruction.operands()) {
      const auto found = index_of_.find(operand);
      if (found == index_of_.end()) continue;
      Node& source = nodes_[found->second];
      if (source.timing.unit == Unit::none) {
        link_operands(*source.instruction, user);
      } else if (!llvm::is_contained(nodes_[user].operands, found->second)) {
        nodes_[user].operands.push_back(found->second);
        ++source.uses_left;
        link(found->second, user);
      }
    }
  }

  /// The oldest come first, which keeps few values alive. The very oldest needs no free register.
  void issue_what_fits() {
    const int horizon = nodes_[*ready_.begin()].rank + lookahead;
    for (auto next = ready_.begin(); next != ready_.end() && nodes_[*next].rank <= horizon;) {
      const Node& node = nodes_[*next];
      if (can_start(node) && (next == ready_.begin() || has_register(node))) {
        issue(*next);
        next = ready_.erase(next);
      } else {
        ++next;
      }
    }
  }

  int& issued(Unit unit) { return issued_[static_cast<int>(unit)]; }

  bool can_start(const Node& node) {
    const Unit unit = node.timing.unit;
    if (node.ready_at > cycle_) return false;
    if (unit != Unit::any_pipe && issued(unit) == units_of_a_kind) return false;
    if (unit == Unit::divider && divider_free_at_ > 2 * cycle_ + 1) return false;
    return unit == Unit::memory || issued(Unit::multiplier) + issued(Unit::adder) +
                                           issued(Unit::any_pipe) + issued(Unit::divider) <
                                       vector_pipes;
  }

  bool has_register(const Node& node) {
    while (!live_.empty() && live_.begin()->first < count_ - spilled_after)
      live_.erase(live_.begin());
    if (!node.holds_register || std::ssize(live_) < register_budget(isa_)) return true;
    return llvm::any_of(node.operands, [&](int operand) {
      return nodes_[operand].uses_left == 1 && nodes_[operand].holds_register;
    });
  }

  void touch(int index) {
    Node& node = nodes_[index];
    live_.erase({std::exchange(node.touched_at, count_), index});
    if (node.holds_register && node.uses_left > 0) live_.emplace(count_, index);
  }

  void issue(int index) {
    Node& node = nodes_[index];
    ++count_;
    ++issued(node.timing.unit);
    divider_free_at_ = std::max(divider_free_at_, 2 * cycle_) + node.timing.half_cycles_busy;
    for (const int operand : node.operands) {
      --nodes_[operand].uses_left;
      touch(operand);
    }
    touch(index);
    for (const int successor : node.successors) {
      Node& user = nodes_[successor];
      user.ready_at = std::max(user.ready_at, cycle_ + node.timing.latency);
      if (--user.predecessors_left == 0) ready_.insert(successor);
    }
    place(node);
  }

  /// Moves it to the end of the block, after those of its operands that take no unit.
  void place(Node& node) {
    if (std::exchange(node.placed, true)) return;
    for (llvm::Value* operand : node.instruction->operands()) {
      const auto found = index_of_.find(operand);
      if (found != index_of_.end()) place(nodes_[found->second]);
    }
    node.instruction->moveBefore(block_, block_.getTerminator()->getIterator());
  }

  llvm::BasicBlock& block_;
  Isa isa_;
  std::vector<Node> nodes_;
  llvm::DenseMap<llvm::Value*, int> index_of_;
  int ranked_ = 0;
  int last_access_ = -1;

  std::set<int> ready_;                 ///< Those whose predecessors have all been issued.
  std::set<std::pair<int, int>> live_;  ///< Values in registers, the least recently touched first.
  std::array<int, unit_count> issued_ = {};  ///< In this cycle.
  int cycle_ = 0;
  int count_ = 0;
  int divider_free_at_ = 0;  ///< In half cycles.
};

}  // namespace

void schedule(llvm::BasicBlock& block, Isa isa) { Scheduler(block, isa).run(); }

}  // namespace whorl::cpu
