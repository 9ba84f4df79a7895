#include "ir/passes/divergence.h"

#include <utility>

#include "ir/walk.h"

namespace whorl::ir {
namespace {

class Analysis {
 public:
  explicit Analysis(const Module& module) : module_(module) {}

  Divergence run() && {
    for (const Value parameter : module_[FunctionId::entry].parameters) make_varying(parameter);
    while (std::exchange(changed_, false)) {
      for (const Function& function : module_.functions) visit(function.scope);
    }
    return std::move(found_);
  }

 private:
  /// An enclosing scope or loop, or with no `receivers` a branch that divides the pixels.
  struct Enclosure {
    Label label{};
    const Values* receivers = nullptr;
  };

  void set(bool& flag) { changed_ |= !std::exchange(flag, true); }
  void make_varying(Value value) { set(found_.varying[value]); }

  void hand_over(const Values& receivers, const Values& given) {
    for (std::size_t i = 0; i < receivers.size(); ++i) {
      if (found_.varying.at(given[i])) make_varying(receivers[i]);
    }
  }

  void visit_within(Enclosure enclosure, const Block& block) {
    enclosures_.push_back(enclosure);
    visit_block(block);
    enclosures_.pop_back();
  }

  void visit_block(const Block& block) {
    for (const Statement& statement : block) {
      std::visit([this](const auto& kind) { visit(kind); }, statement);
    }
  }

  void visit(const Compute& compute) {
    for (const Value operand : module_[compute.value].operands) {
      if (found_.varying.at(operand)) make_varying(compute.value);
    }
  }

  /// Memory is private to each pixel, and a derivative depends on which neighbours are there.
  void visit(const Statement& other) {
    for (const Value result : results_of(other)) make_varying(result);
  }

  void visit(const Call& call) {
    hand_over(module_[call.callee].parameters, call.arguments);
    hand_over(call.results, module_[call.callee].scope.results);
  }

  void visit(const Jump& jump) {
    auto enclosure = enclosures_.rbegin();
    for (; enclosure->receivers == nullptr || enclosure->label != jump.label; ++enclosure) {
      const bool is_branch = enclosure->receivers == nullptr;
      if (is_branch || found_.waits.at(enclosure->label)) set(found_.waits[jump.label]);
      if (!is_branch && found_.waits.at(jump.label)) set(found_.bypassed[enclosure->label]);
    }
    hand_over(*enclosure->receivers, jump.values);
  }

  void visit(const If& branch) {
    if (found_.varying.at(branch.condition)) return visit_within({}, branch.body);
    visit_block(branch.body);
  }

  void visit(const Scope& scope) {
    visit_within({scope.label, &scope.results}, scope.body);
    if (!found_.waits.at(scope.label)) return;
    for (const Value result : scope.results) make_varying(result);
  }

  void visit(const Loop& loop) {
    hand_over(loop.parameters, loop.initial);
    visit_within({loop.label, &loop.parameters}, loop.body);
  }

  const Module& module_;
  Divergence found_;
  std::vector<Enclosure> enclosures_;
  bool changed_ = false;
};

}  // namespace

Divergence analyse_divergence(const Module& module) { return Analysis(module).run(); }

}  // namespace whorl::ir
