#include "backend/cpu/codegen/generate.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <array>
#include <mutex>
#include <stdexcept>

#include "backend/cpu/codegen/emit.h"
#include "backend/cpu/codegen/schedule.h"
#include "backend/cpu/codegen/stages.h"
#include "backend/cpu/row_job.h"

namespace whorl::cpu {
namespace {

using Triple = std::conditional_t<(LLVM_VERSION_MAJOR >= 21), llvm::Triple, std::string>;

/// LLVM is linked privately, so its global options are Whorl's alone.
void start_llvm() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  // Whorl has already scheduled the code, and hoisted what pays.
  const std::array options = {"whorl", "-enable-misched=false", "-disable-machine-licm"};
  llvm::cl::ParseCommandLineOptions(options.size(), options.data());
}

const char* processor_for([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa == Isa::avx512) return "x86-64-v4";
  // Without FMA instructions, each fma is a call to the C library.
  return supported_isas().size() > 1 ? "x86-64-v3" : "x86-64";
#else
  return "generic";
#endif
}

std::unique_ptr<llvm::TargetMachine> make_machine(Isa isa) {
  static std::once_flag started;
  std::call_once(started, start_llvm);
  const Triple triple(LLVM_HOST_TRIPLE);
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (target == nullptr) throw std::logic_error(error);
  llvm::TargetOptions options;
  options.MCOptions.AsmVerbose = true;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, processor_for(isa), isa == Isa::avx2 ? "+fast-gather" : "", options,
      llvm::Reloc::PIC_, llvm::CodeModel::Small, llvm::CodeGenOptLevel::Less));
}

/// LLVM's time for a basic block grows with the square of its loads and stores.
void cut_long_blocks(llvm::Function& function) {
  constexpr int most_accesses = 128;
  std::vector<llvm::Instruction*> cuts;
  for (llvm::BasicBlock& block : function) {
    int accesses = 0;
    for (llvm::Instruction& instruction : block) {
      const bool counts = instruction.mayReadOrWriteMemory() &&
                          !instruction.hasMetadata(llvm::LLVMContext::MD_invariant_load);
      if (counts && ++accesses % most_accesses == 0) cuts.push_back(&instruction);
    }
  }
  // LLVM would join the parts again, unless they have had their addresses taken.
  for (llvm::Instruction* cut : llvm::reverse(cuts)) {
    llvm::BlockAddress::get(cut->getParent()->splitBasicBlock(cut));
  }
}

/// Instructions are selected a basic block at a time, so longer blocks let masks fold into them.
void finish(llvm::Function& function, const Plan& plan, int& scratch_bytes) {
  const bool staged = plan.shape.groups() > 1;
  llvm::EliminateUnreachableBlocks(function);
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function)) {
    llvm::MergeBlockIntoPredecessor(&block);
  }
  std::vector<llvm::AllocaInst*> allocas;
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (slot != nullptr && !(staged && slot->getAllocatedType()->isVectorTy()))
      allocas.push_back(slot);
  }
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(allocas, dominators);
  if (staged) {
    scratch_bytes = cut_into_stages(function, plan.isa, scratch_bytes);
    return;
  }
  cut_long_blocks(function);
  if (!plan.schedules) return;
  for (llvm::BasicBlock& block : function) schedule(block, plan.isa);
}

}  // namespace

GeneratedCode generate(const Plan& plan, CodeForm form) {
  const auto machine = make_machine(plan.isa);
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  llvm::Module target("shader", context);
  target.setDataLayout(machine->createDataLayout());
  target.setTargetTriple(Triple(LLVM_HOST_TRIPLE));
  int scratch_bytes = emit_module(plan, target);
  for (llvm::Function& function : target) {
    if (!function.isDeclaration()) finish(function, plan, scratch_bytes);
  }

  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  if (form == CodeForm::llvm_ir) {
    target.print(stream, nullptr);
  } else {
    llvm::legacy::PassManager passes;
    machine->addPassesToEmitFile(passes, stream, nullptr,
                                 form == CodeForm::object ? llvm::CodeGenFileType::ObjectFile
                                                          : llvm::CodeGenFileType::AssemblyFile);
    passes.run(target);
  }
  return {std::string(bytes), llvm::alignTo(scratch_bytes, cache_line_bytes)};
}

std::string target_identity(Isa isa) {
  return std::string(LLVM_VERSION_STRING " " LLVM_HOST_TRIPLE " ") + processor_for(isa);
}

}  // namespace whorl::cpu
