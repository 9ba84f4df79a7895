#include "backend/cpu/compile.h"

#include "backend/cpu/choose_shape.h"
#include "backend/cpu/codegen/generate.h"
#include "backend/cpu/lowering/lower.h"

#include "base/memory.h"
#include "base/text.h"
#include "ir/limits.h"
#include "ir/optimise.h"
#include "ir/passes/split.h"
#include "ir/print.h"
#include "ir/samplers.h"
#include "ir/spirv/show.h"
#include "ir/spirv/translate.h"
#include "ir/walk.h"

namespace whorl::cpu {
namespace {

Plan make_plan(const ir::spirv::Program& program, const KernelOptions& options,
               CompilerStage last) {
  const auto instrument = options.shown ? ir::spirv::make_instrument(*options.shown) : nullptr;
  Plan plan{
      .module = ir::spirv::translate(program, ir::has_mipmaps(options.samplers), instrument.get()),
      .isa = options.isa,
      .counts_work = options.counts_work};
  if (last >= CompilerStage::optimised) ir::optimise(plan.module);
  if (last < CompilerStage::lowered) return plan;
  lower(plan.module, program.interface, options);
  ir::operation_limit.check(ir::cost_of(plan.module));
  plan.shape = choose_shape(plan.module, options);
  ir::split_long_functions(plan.module, options.piece_cost);
  // Scheduling adds a fifth to the compile time, and takes 4% off the drawing.
  plan.schedules = !draws_few_pixels(options);
  plan.frame = ir::plan_frame(plan.module);
  plan.long_lived = find_long_lived(plan.module);
  if (plan.shape.vectors() > 1 && !plan.long_lived.any())
    plan.cell_work = gather_cell_work(plan.module);
  plan.watches_nan = options.watches_nan;
  return plan;
}

}  // namespace

CompiledShader compile(std::span<const std::uint32_t> spirv, const KernelOptions& options) {
  const ir::spirv::Program program(spirv);
  Plan plan = make_plan(program, options, CompilerStage::assembly);
  // LLVM takes about this for each operation of each vector.
  constexpr std::int64_t bytes_an_operation = 1500;
  const Reservation memory(bytes_an_operation * ir::cost_of(plan.module) * plan.shape.vectors(),
                           "generating code");
  GeneratedCode code = generate(plan, CodeForm::object);
  return {{plan.shape, program.interface.uniform_words, code.scratch_bytes},
          std::move(plan.frame.steps),
          std::move(code.bytes)};
}

std::string listing(std::span<const std::uint32_t> spirv, const KernelOptions& options,
                    CompilerStage stage) {
  const Plan plan = make_plan(ir::spirv::Program(spirv), options, stage);
  if (stage <= CompilerStage::lowered) return ir::to_string(plan.module);
  return generate(plan, stage == CompilerStage::assembly ? CodeForm::assembly : CodeForm::llvm_ir)
      .bytes;
}

// LLVM marks each with a comment.
int count_spills(std::span<const std::uint32_t> spirv, const KernelOptions& options) {
  const std::string assembly = listing(spirv, options, CompilerStage::assembly);
  return static_cast<int>(std::ranges::count_if(split_lines(assembly), [](std::string_view line) {
    return line.ends_with(" Spill") || line.ends_with(" Reload");
  }));
}

}  // namespace whorl::cpu
