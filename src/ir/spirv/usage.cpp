#include "ir/spirv/usage.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "base/error.h"
#include "ir/limits.h"

namespace whorl::ir::spirv {

using enum spv::Op;

Usage::Usage(const Binary& binary, const Types& types) : binary_(binary), types_(types) {
  survey(binary.entry_point(), 1);
  std::ranges::reverse(order_);
}

const FunctionUsage& Usage::operator[](Id function) const {
  const auto found = functions_.find(function);
  expect(found != functions_.end());
  return found->second;
}

void Usage::survey(Id function, int depth) {
  if (functions_.contains(function)) return;
  if (!begun_.insert(function).second)
    throw ShaderFault(Code::shader_error, "GLSL does not allow recursion");
  call_depth_limit.check(depth);
  Cursor cursor{.in_entry = depth == 1};
  for (const Instruction& instruction : binary_.function(function)) {
    survey(instruction, cursor, depth);
  }
  call_depth_limit.check(cursor.usage.call_depth);
  functions_[function] = std::move(cursor.usage);
  order_.push_back(function);
}

void Usage::survey(const Instruction& instruction, Cursor& cursor, int depth) {
  const spv::Op op = instruction.op;
  if (op == OpLoad) touch(instruction[2], cursor);
  if (op == OpStore) note_store(instruction[0], instruction[1], cursor);
  if (op == OpExtInst && (instruction[3] == GLSLstd450Modf || instruction[3] == GLSLstd450Frexp)) {
    note_store(instruction[5], 0, cursor);
  }
  if (op == OpFunctionCall) survey_call(instruction, cursor, depth);
  if (op >= OpBranch && op <= OpSwitch) cursor.in_first_block = false;
  FunctionUsage& usage = cursor.usage;
  usage.discards |= op == OpKill || op == OpTerminateInvocation;
  usage.takes_derivatives |= op >= OpDPdx && op <= OpFwidthCoarse;
  usage.samples_implicitly |=
      op == OpImageSampleImplicitLod || op == OpImageSampleDrefImplicitLod ||
      op == OpImageSampleProjImplicitLod || op == OpImageSampleProjDrefImplicitLod;
}

void Usage::survey_call(const Instruction& call, Cursor& cursor, int depth) {
  for (const Id argument : call.from(3)) {
    if (types_.of(argument).kind == DataType::Kind::pointer) touch(argument, cursor);
  }
  survey(call[2], depth + 1);
  const FunctionUsage& callee = functions_[call[2]];
  FunctionUsage& usage = cursor.usage;
  usage.globals.insert(callee.globals.begin(), callee.globals.end());
  usage.written_globals.insert(callee.written_globals.begin(), callee.written_globals.end());
  usage.discards |= callee.discards;
  usage.takes_derivatives |= callee.takes_derivatives;
  usage.samples_implicitly |= callee.samples_implicitly;
  usage.call_depth = std::max(usage.call_depth, callee.call_depth + 1);
}

bool Usage::is_global(Id variable) const {
  const Instruction& definition = binary_[variable];
  return definition.op == OpVariable &&
         spv::StorageClass(definition[2]) != spv::StorageClass::Function;
}

/// Returns the variable or parameter that the pointer leads into.
Id Usage::touch(Id pointer, Cursor& cursor) {
  while (binary_[pointer].op == OpAccessChain) {
    const Id base = binary_[pointer][2];
    expect(binary_.position(base) < binary_.position(pointer));
    pointer = base;
  }
  touched_.insert(pointer);
  if (is_global(pointer)) cursor.usage.globals.insert(pointer);
  return pointer;
}

void Usage::note_store(Id pointer, Id value, Cursor& cursor) {
  const bool comes_first = !touched_.contains(pointer);
  const Id variable = touch(pointer, cursor);
  if (is_global(variable)) cursor.usage.written_globals.insert(variable);
  Stores& stores = stores_[variable];
  ++stores.count;
  if (value == 0 || variable != pointer || !comes_first || !is_constant(binary_[value])) return;
  const bool always_runs = cursor.in_first_block && (cursor.in_entry || !is_global(variable));
  if (always_runs || (!is_global(variable) && binary_.name(variable) == "indexable")) {
    stores.leading_constant = value;
  }
}

Id Usage::constant_contents(Id variable) const {
  const auto found = stores_.find(variable);
  if (found == stores_.end() || found->second.count != 1) return 0;
  return binary_[variable].op == OpVariable ? found->second.leading_constant : 0;
}

}  // namespace whorl::ir::spirv
