#include "backend/cpu/codegen/groups.h"

#include <llvm/IR/Module.h>

#include <array>

namespace whorl::cpu {
namespace {

constexpr std::array<llvm::StringLiteral, 3> marker_names = {"group.number", "groups.where",
                                                             "groups.running"};

}  // namespace

std::optional<Marker> marker_of(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  if (call == nullptr || call->getCalledFunction()->isIntrinsic()) return std::nullopt;
  const auto* name = llvm::find(marker_names, call->getCalledFunction()->getName());
  if (name == marker_names.end()) return std::nullopt;
  return Marker(name - marker_names.begin());
}

llvm::Value* Groups::mark(Marker marker, llvm::Value* operand) {
  llvm::Module& module = *ir_.GetInsertBlock()->getModule();
  const llvm::StringRef name = marker_names[static_cast<int>(marker)];
  return ir_.CreateCall(module.getOrInsertFunction(name, ir_.getInt32Ty(), operand->getType()),
                        operand);
}

llvm::Value* Groups::number() {
  return are_several() ? mark(Marker::number, ir_.getInt32(0)) : ir_.getInt32(0);
}

llvm::Value* Groups::where(llvm::Value* condition) {
  return are_several() ? mark(Marker::where, condition)
                       : ir_.CreateZExt(condition, ir_.getInt32Ty());
}

void Groups::run(llvm::Value* set) {
  running_ = are_several() ? set : ir_.getInt32(1);
  if (are_several()) mark(Marker::running, set);
}

llvm::Value* Groups::count_running() {
  return are_several() ? ir_.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, running_) : running_;
}

}  // namespace whorl::cpu
