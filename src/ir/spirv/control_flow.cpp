#include "ir/spirv/control_flow.h"

#include <algorithm>
#include <map>

#include "ir/terms.h"

namespace whorl::ir::spirv {

using enum spv::Op;

namespace {

bool ends_block(spv::Op op) {
  return (op >= OpBranch && op <= OpUnreachable) || op == OpTerminateInvocation;
}

}  // namespace

ControlFlow::ControlFlow(Operands& operands, Memory& memory, FlowClient& client)
    : operands_(operands),
      memory_(memory),
      client_(client),
      binary_(operands.program().binary),
      builder_(operands.builder()) {}

void ControlFlow::follow(Id block) {
  while (block != 0 && !builder_.ended()) block = translate_block(block);
}

Id ControlFlow::translate_block(Id block) {
  expect(binary_[block].op == OpLabel && translated_.insert(block).second);
  client_.pass(binary_[block]);
  const Instruction* merge = nullptr;
  for (const Instruction& instruction : binary_.from(block).subspan(1)) {
    if (builder_.ended()) return 0;
    if (ends_block(instruction.op)) client_.pass(instruction);
    if (instruction.op == OpSelectionMerge || instruction.op == OpLoopMerge) {
      merge = &instruction;
    } else if (!ends_block(instruction.op)) {
      client_.translate(instruction);
    } else if (merge == nullptr) {
      return translate_ending(instruction, block);
    } else if (merge->op == OpLoopMerge) {
      return translate_loop(*merge, instruction, block);
    } else {
      return translate_selection((*merge)[0], instruction, block);
    }
  }
  expect(false);
  return 0;
}

/// A phi is a variable that each edge into its block stores.
Id ControlFlow::take_edge(Id from, Id to) {
  for (const Instruction& phi : binary_.from(to).subspan(1)) {
    if (phi.op == OpLine) continue;
    if (phi.op != OpPhi) break;
    for (std::size_t i = 2; i < phi.operands.size(); i += 2) {
      if (phi[i + 1] == from) memory_.store(phi[1], operands_[phi[i]]);
    }
  }
  const auto exit = exits_.find(to);
  if (exit == exits_.end()) return to;
  exit->second();
  return 0;
}

Id ControlFlow::translate_ending(const Instruction& ending, Id block) {
  if (ending.op == OpBranch) return take_edge(block, ending[0]);
  if (ending.op == OpBranchConditional) {
    // A loop's test: the false edge leaves.
    const Bool stays(builder_, operands_.scalar(ending[0], Type::boolean));
    builder_.when((!stays).value, [&] { follow(take_edge(block, ending[2])); });
    return builder_.ended() ? 0 : take_edge(block, ending[1]);
  }
  if (ending.op == OpReturn) {
    client_.leave_function({});
  } else if (ending.op == OpReturnValue) {
    client_.leave_function(operands_[ending[0]]);
  } else if (ending.op == OpUnreachable || client_.discard()) {
    skip_to_merge();
  }
  return 0;
}

void ControlFlow::skip_to_merge() {
  if (merges_.empty()) return client_.leave_function({});
  builder_.jump(merges_.back());
}

void ControlFlow::within_scope(Id merge, const std::function<void()>& body) {
  builder_.scope([&](Label label) {
    expect(exits_.emplace(merge, [this, label] { builder_.jump(label); }).second);
    merges_.push_back(label);
    body();
    merges_.pop_back();
    exits_.erase(merge);
  });
}

Id ControlFlow::translate_selection(Id merge, const Instruction& ending, Id block) {
  within_scope(merge, [&] {
    if (ending.op == OpSwitch) return translate_switch(ending, merge);
    builder_.when(operands_.scalar(ending[0], Type::boolean),
                  [&] { follow(take_edge(block, ending[1])); });
    if (!builder_.ended()) follow(take_edge(block, ending[2]));
  });
  return merge;
}

// glslang's loop headers hold nothing but the branch to the test or the body.
Id ControlFlow::translate_loop(const Instruction& merge, const Instruction& ending, Id header) {
  const Id continuing = merge[1];
  within_scope(merge[0], [&] {
    builder_.loop({}, operands_.line, false, [&](Label again, const Values&) {
      within_scope(continuing, [&] { follow(translate_ending(ending, header)); });
      exits_[header] = [&] {
        client_.end_iteration();
        builder_.jump(again);
      };
      follow(continuing);
      exits_.erase(header);
    });
  });
  return merge[0];
}

/// Cases are tested one after another, so a long switch does not nest.
void ControlFlow::translate_switch(const Instruction& ending, Id merge) {
  const Int selector(builder_, operands_.scalar(ending[0], Type::integer));
  const Id otherwise = ending[1];
  // glslang numbers the cases' blocks in source order, but writes the default's block first.
  std::map<Id, std::vector<std::int32_t>> cases;
  const auto literals_of = [&](Id block) -> auto& { return cases[block]; };
  literals_of(otherwise);
  for (std::size_t i = 2; i < ending.operands.size(); i += 2) {
    literals_of(ending[i + 1]).push_back(static_cast<std::int32_t>(ending[i]));
  }
  const auto matches = [&](Id block) {
    Bool any(builder_, builder_.boolean(false));
    for (const std::int32_t literal : literals_of(block)) any = any | equal(selector, literal);
    return any;
  };

  const VariableId falling = builder_.module().add_variable({.words = {Type::boolean}});
  builder_.clear(falling);
  for (auto one = cases.begin(); one != cases.end() && !builder_.ended();) {
    const Id block = one->first;
    const Id next = ++one == cases.end() ? merge : one->first;
    if (block == merge) continue;
    Bool enters = matches(block);
    if (block == otherwise) {
      enters = {builder_, builder_.boolean(true)};
      for (const auto& [other, literals] : cases) {
        if (other != block) enters = enters & !matches(other);
      }
    }
    translate_case(block, next == merge ? 0 : next, falling, enters.value);
  }
  if (!builder_.ended()) skip_to_merge();
}

void ControlFlow::translate_case(Id first, Id next, VariableId falling, Value matches) {
  const Address flag{.variable = falling};
  const Value enters = builder_.compute(Op::either, matches, builder_.load(flag));
  builder_.store(flag, builder_.boolean(false));
  builder_.scope([&](Label after) {
    exits_[next] = [&] {
      builder_.store(flag, builder_.boolean(true));
      builder_.jump(after);
    };
    builder_.when(enters, [&] { follow(first); });
    exits_.erase(next);
    if (!builder_.ended()) builder_.jump(after);
  });
}

}  // namespace whorl::ir::spirv
