#include "backend/cpu/codegen/control_flow.h"

#include <algorithm>

#include "ir/walk.h"

namespace whorl::cpu {

using ir::Op;
using ir::Type;

namespace {

/// Shorter code is run with no lane live, since that is cheaper than a mispredicted branch.
constexpr int least_skipped_cost = 12;
/// With several groups, the test also ends a stage.
constexpr int least_skipped_stage_cost = 24;

bool is_unused(const Lanes& value) {
  return !llvm::isa<llvm::Instruction>(value[0]) || value[0]->use_empty();
}

}  // namespace

ControlFlow::ControlFlow(Emission& emission, Statements& statements, WorkMeter& meter)
    : module_(emission.module),
      divergence_(emission.divergence),
      loop_work_(emission.loop_work),
      vectors_(emission.vectors),
      ir_(vectors_.ir),
      statements_(statements),
      slots_(statements.slots()),
      meter_(meter) {}

void ControlFlow::emit_function(const ir::Function& function, Lanes mask) {
  ir::for_each<ir::Jump>(function.scope.body,
                         [&](const ir::Jump& jump) { jumps_[jump.label].push_back(&jump); });
  mask_ = std::move(mask);
  emit(function.scope);
}

Slot ControlFlow::new_slot(ir::Value like) {
  return slots_.make(module_[like].type, statements_.is_varying(like));
}

void ControlFlow::emit_block(const ir::Block& block) {
  bool considered_skipping = false;
  for (std::span rest(block); !rest.empty();) {
    const ir::Statement& statement = rest[0];
    if (maybe_empty_ && !std::exchange(considered_skipping, true) && is_worth_skipping(rest))
      skip_if_no_lanes();
    std::size_t done = 1;
    const ir::Overloaded cases = {
        [&](const ir::Jump& jump) { emit(jump); },
        [&](const ir::If& branch) { emit(branch); },
        [&](const ir::Scope& scope) { emit(scope); },
        [&](const ir::Loop& loop) { emit(loop); },
        [&](const ir::Call&) {
          // A group with no lanes would come back without results.
          maybe_empty_ |= vectors_.groups.are_several() && !resume_.empty() && !mask_.empty();
          skip_if_no_lanes();
          statements_.emit(rest, mask_);
          meter_.check_after_call();
        },
        [&](const auto&) { done = statements_.emit(rest, mask_); },
    };
    std::visit(cases, statement);
    if (ir::body_of(statement) != nullptr) considered_skipping = false;
    rest = rest.subspan(done);
  }
}

/// A varying branch brings a test of its own, so what follows one does not count.
bool ControlFlow::is_worth_skipping(std::span<const ir::Statement> rest) const {
  const int least = vectors_.groups.are_several() ? least_skipped_stage_cost : least_skipped_cost;
  std::int64_t cost = 0;
  for (const ir::Statement& statement : rest) {
    const auto* branch = std::get_if<ir::If>(&statement);
    if (branch != nullptr && statements_.is_varying(branch->condition)) return false;

    cost += ir::cost_of(module_, statement);
    if (cost >= least) return true;
  }
  return false;
}

void ControlFlow::skip_if_no_lanes() {
  if (!std::exchange(maybe_empty_, false)) return;
  llvm::BasicBlock* some = vectors_.block_after_this();
  llvm::Value* live = vectors_.groups_with(mask_);
  ir_.CreateCondBr(ir_.CreateIsNotNull(live), some, resume_.back());
  vectors_.go_on_at(some, live);
}

void ControlFlow::emit(const ir::If& branch) {
  const Lanes condition = statements_[branch.condition];
  const Lanes before = mask_;
  const bool was_maybe_empty = maybe_empty_;
  llvm::Value* groups = vectors_.groups.running();
  llvm::BasicBlock* after = vectors_.block_after_this();
  if (Vectors::is_varying(condition)) {
    const Lanes inside = mask_ = vectors_.within(before, condition);
    maybe_empty_ = true;
    resume_.push_back(after);
    emit_block(branch.body);
    resume_.pop_back();
    vectors_.go_on_at(after, groups);
    // The lanes that go on are those that did not enter. If the body never computed with its mask,
    // as in a bare `break`, they are found from the condition, and that mask costs nothing.
    mask_ = before.empty() || is_unused(inside)
                ? vectors_.within(before, vectors_.compute(Op::invert, std::array{condition}))
                : vectors_.compute(Op::differ, std::array{before, inside});
    maybe_empty_ = true;
  } else {
    llvm::BasicBlock* taken = vectors_.block_after_this();
    ir_.CreateCondBr(condition[0], taken, after);
    vectors_.go_on_at(taken, groups);
    emit_block(branch.body);
    mask_ = before;
    maybe_empty_ = was_maybe_empty;
    vectors_.go_on_at(after, groups);
  }
}

void ControlFlow::emit(const ir::Jump& jump) {
  Target& target = targets_.at(jump.label);
  if (target.waits) return wait_at(target, jump);

  for (std::size_t i = 0; i < jump.values.size(); ++i) {
    const auto& [slot, already, keeps_results] = target.receivers[i];
    const Lanes value = statements_[jump.values[i]];
    slots_.write(slot, keeps_results ? vectors_.blend(mask_, value, slots_.read(slot)) : value);
  }
  if (!target.mask.empty()) slots_.write(target.mask, live_lanes());
  if (target.is_loop) {
    skip_if_no_lanes();
    meter_.charge_iteration(vectors_.groups.count_running());
  }
  send_groups(target);
  target.maybe_empty |= maybe_empty_;
  ir_.CreateBr(target.block);
}

void ControlFlow::send_groups(const Target& target) {
  ir_.CreateStore(vectors_.groups.running(), target.groups);
}

void ControlFlow::wait_at(Target& target, const ir::Jump& jump) {
  const bool is_first = !std::exchange(target.arrived, true) && loop_depth_ == target.loop_depth;
  for (std::size_t i = 0; i < jump.values.size(); ++i) {
    const Receiver& receiver = target.receivers[i];
    if (jump.values[i] == receiver.already) continue;
    const Lanes value = statements_[jump.values[i]];
    const bool overwrites = is_first && receiver.already == ir::Value::none;
    slots_.write(receiver.slot,
                 overwrites ? value : vectors_.blend(mask_, value, slots_.read(receiver.slot)));
  }
  if (!target.mask.empty()) {
    slots_.write(target.mask,
                 vectors_.compute(Op::either, std::array{live_lanes(), slots_.read(target.mask)}));
  }
  ir_.CreateBr(resume_.back());
}

/// Where a loop's last exit passes one of its parameters, lanes can simply leave it where it is.
bool ControlFlow::share_with_loop(const ir::Scope& scope, std::size_t result, Receiver& receiver) {
  const auto* loop = std::get_if<ir::Loop>(&scope.body.back());
  if (loop == nullptr || !std::all_of(scope.body.begin(), scope.body.end() - 1, [](const auto& s) {
        return std::holds_alternative<ir::Compute>(s);
      })) {
    return false;
  }
  const ir::Value passed = jumps_[scope.label].back()->values[result];
  const auto parameter = std::ranges::find(loop->parameters, passed);
  if (parameter == loop->parameters.end() || !statements_.is_varying(passed)) return false;
  Receiver& of_loop = open_loop(*loop).receivers[parameter - loop->parameters.begin()];
  if (std::exchange(of_loop.keeps_results, true)) return false;
  receiver = {.slot = of_loop.slot, .already = passed};
  return true;
}

/// If some jump passes a value from before the scope, the slot starts with that.
void ControlFlow::preload(const ir::Scope& scope, std::size_t result, Receiver& receiver) {
  for (const ir::Jump* jump : jumps_[scope.label]) {
    if (statements_.is_defined(jump->values[result])) receiver.already = jump->values[result];
  }
  slots_.write(receiver.slot, receiver.already != ir::Value::none
                                  ? statements_[receiver.already]
                                  : vectors_.constant(module_[scope.results[result]].type, 0));
}

ControlFlow::Target& ControlFlow::open_scope(const ir::Scope& scope) {
  Target& target = targets_[scope.label];
  target = {.block = vectors_.block_after_this(),
            .groups = vectors_.new_alloca(ir_.getInt32Ty()),
            .waits = divergence_.waits.at(scope.label),
            .loop_depth = loop_depth_};
  send_groups(target);
  for (std::size_t i = 0; i < scope.results.size(); ++i) {
    Receiver& receiver = target.receivers.emplace_back();
    if (target.waits && share_with_loop(scope, i, receiver)) continue;
    receiver.slot = new_slot(scope.results[i]);
    if (target.waits) preload(scope, i, receiver);
  }
  if (divergence_.bypassed.at(scope.label)) {
    target.mask = slots_.make(Type::boolean, true);
    slots_.write(target.mask, vectors_.constant(Type::boolean, 0));
  }
  return target;
}

void ControlFlow::take(const Target& target, const ir::Values& values) {
  vectors_.go_on_at(target.block,
                    llvm::IRBuilder<>(target.block).CreateLoad(ir_.getInt32Ty(), target.groups));
  for (std::size_t i = 0; i < values.size(); ++i) {
    statements_.define(values[i], slots_.read(target.receivers[i].slot));
  }
  if (!target.mask.empty()) mask_ = slots_.read(target.mask);
}

void ControlFlow::emit(const ir::Scope& scope) {
  const Target& target = open_scope(scope);
  const Lanes entering = mask_;
  const bool was_maybe_empty = maybe_empty_;
  if (target.waits) resume_.push_back(target.block);
  emit_block(scope.body);
  if (target.waits) resume_.pop_back();
  mask_ = entering;
  take(target, scope.results);
  maybe_empty_ = target.waits ? was_maybe_empty || !target.mask.empty() : target.maybe_empty;
}

ControlFlow::Target& ControlFlow::open_loop(const ir::Loop& loop) {
  const auto [entry, is_new] = targets_.try_emplace(loop.label);
  Target& target = entry->second;
  if (!is_new) return target;
  target = {.block = vectors_.block_after_this(),
            .groups = vectors_.new_alloca(ir_.getInt32Ty()),
            .is_loop = true};
  for (const ir::Value parameter : loop.parameters)
    target.receivers.push_back({new_slot(parameter)});
  if (divergence_.bypassed.at(loop.label)) target.mask = slots_.make(Type::boolean, true);
  return target;
}

void ControlFlow::emit(const ir::Loop& loop) {
  const Target& target = open_loop(loop);
  for (std::size_t i = 0; i < loop.initial.size(); ++i) {
    slots_.write(target.receivers[i].slot, statements_[loop.initial[i]]);
  }
  skip_if_no_lanes();
  if (!target.mask.empty()) slots_.write(target.mask, live_lanes());
  send_groups(target);
  meter_.enter(loop, loop_work_.per_iteration(loop));
  ir_.CreateBr(target.block);
  take(target, loop.parameters);
  ++loop_depth_;
  emit_block(loop.body);
  --loop_depth_;
  meter_.leave();
}

}  // namespace whorl::cpu
