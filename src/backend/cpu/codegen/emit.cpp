#include "backend/cpu/codegen/emit.h"

#include <llvm/IR/Module.h>

#include "backend/cpu/codegen/control_flow.h"
#include "backend/cpu/row_job.h"

namespace whorl::cpu {

using llvm::BasicBlock;
using llvm::Value;

namespace {

void emit_callee(Emission& emission, ir::FunctionId id) {
  llvm::IRBuilder<>& ir = emission.vectors.ir;
  llvm::Function* function = emission.functions[ir::index_of(id)];
  ir.SetInsertPoint(BasicBlock::Create(ir.getContext(), "", function));
  BasicBlock* leave = BasicBlock::Create(ir.getContext(), "", function);
  emission.vectors.groups.run(function->getArg(1));
  Memory memory(emission.vectors, function->getArg(0));
  Statements statements(emission, memory, id);
  WorkMeter meter(ir, memory, leave);
  ControlFlow(emission, statements, meter)
      .emit_function(emission.module[id], statements.receive(id));
  statements.give_results(id);
  ir.CreateBr(leave);
  ir.SetInsertPoint(leave);
  ir.CreateRetVoid();
}

/// Emits the RowFunction: a loop over blocks, around the entry function.
class RowEmitter {
 public:
  explicit RowEmitter(Emission& emission)
      : emission_(emission),
        vectors_(emission.vectors),
        ir_(vectors_.ir),
        shape_(vectors_.shape),
        memory_(vectors_, emission.functions[0]->getArg(0)),
        statements_(emission, memory_, ir::FunctionId::entry) {}

  void emit() {
    const ir::Function& entry = emission_.module[ir::FunctionId::entry];
    BasicBlock* start = ir_.GetInsertBlock();
    BasicBlock* draw = BasicBlock::Create(ir_.getContext(), "", start->getParent());
    BasicBlock* give_up = BasicBlock::Create(ir_.getContext(), "", start->getParent());
    BasicBlock* finish = BasicBlock::Create(ir_.getContext(), "", start->getParent());
    vectors_.groups.run(field(ir_.getInt32Ty(), offsetof(RowJob, groups)));
    Value* row = group_offset(shape_.groups_up, shape_.groups_across, shape_.group_height());
    statements_.define(entry.parameters[1], rows(row));
    ir_.CreateBr(draw);

    ir_.SetInsertPoint(draw);
    llvm::PHINode* block = ir_.CreatePHI(ir_.getInt32Ty(), 2);
    Value* groups = vectors_.groups.running();
    vectors_.groups.run(groups);
    Value* column = ir_.CreateAdd(ir_.CreateMul(block, ir_.getInt32(shape_.width())),
                                  group_offset(shape_.groups_across, 1, shape_.group_width()));
    statements_.define(entry.parameters[0], columns(column));
    WorkMeter meter(ir_, memory_, give_up);
    meter.refill();
    ControlFlow(emission_, statements_, meter).emit_function(entry, {});
    std::span<const ir::Value> results = entry.scope.results;
    if (emission_.plan.watches_nan) {
      note_nan(results.back());
      results = results.first(results.size() - 1);
    }
    write_group(results, column, row);
    Value* next = ir_.CreateAdd(block, ir_.getInt32(1));
    block->addIncoming(ir_.getInt32(0), start);
    block->addIncoming(next, ir_.GetInsertBlock());
    ir_.CreateCondBr(goes_on(next), draw, finish);

    ir_.SetInsertPoint(give_up);
    ir_.CreateRet(block);
    ir_.SetInsertPoint(finish);
    ir_.CreateRet(next);
  }

 private:
  Value* field(llvm::Type* type, std::size_t offset) {
    return ir_.CreateLoad(type, memory_.job_field(offset));
  }
  Value* real_field(std::size_t offset) { return field(ir_.getFloatTy(), offset); }

  /// In pixels along one axis, which has `count` groups whose numbers go up by `step`.
  Value* group_offset(int count, int step, int pixels) {
    if (count == 1) return ir_.getInt32(0);
    Value* place = ir_.CreateUDiv(vectors_.groups.number(), ir_.getInt32(step));
    return ir_.CreateMul(ir_.CreateURem(place, ir_.getInt32(count)), ir_.getInt32(pixels));
  }

  void note_nan(ir::Value has_nan) {
    Value* now = vectors_.groups_with(vectors_.spread(statements_[has_nan]));
    ir_.CreateStore(ir_.CreateOr(field(ir_.getInt32Ty(), offsetof(RowJob, saw_nan)), now),
                    memory_.job_field(offsetof(RowJob, saw_nan)));
  }

  Value* goes_on(Value* next) {
    llvm::LoadInst* cancel =
        ir_.CreateLoad(ir_.getInt8Ty(), field(ir_.getPtrTy(), offsetof(RowJob, cancel)));
    cancel->setAtomic(llvm::AtomicOrdering::Monotonic);
    Value* more = ir_.CreateICmpSLT(next, field(ir_.getInt32Ty(), offsetof(RowJob, blocks)));
    return ir_.CreateAnd(more, ir_.CreateIsNull(cancel));
  }

  /// The centres of one vector's pixels along one axis.
  Value* centres(Value* first, Value* within_block, Value* last_quad, Value* centre) {
    llvm::Type* type = vectors_.type_of(ir::Type::real, true);
    const auto plus = [&](Value* scalar, Value* numbers) {
      return ir_.CreateFAdd(ir_.CreateVectorSplat(shape_.lanes, scalar),
                            ir_.CreateSIToFP(numbers, type));
    };
    Value* pixels = plus(first, within_block);
    Value* last = plus(last_quad, ir_.CreateAnd(within_block, 1));
    Value* held = ir_.CreateSelect(ir_.CreateFCmpOLT(pixels, last), pixels, last);
    return ir_.CreateFAdd(held, ir_.CreateVectorSplat(shape_.lanes, centre));
  }

  Value* shifted(Value* numbers, int by) {
    return ir_.CreateAdd(numbers, llvm::ConstantInt::get(numbers->getType(), by));
  }

  Lanes rows(Value* first) {
    Value* bottom = ir_.CreateFAdd(real_field(offsetof(RowJob, bottom)),
                                   ir_.CreateSIToFP(first, ir_.getFloatTy()));
    Value* numbers = vectors_.lane_numbers([](int lane, int half) { return lane / half; });
    Lanes lanes;
    for (int row = 0; row < shape_.up; ++row) {
      lanes.append(shape_.across, centres(bottom, shifted(numbers, 2 * row),
                                          real_field(offsetof(RowJob, last_bottom)),
                                          real_field(offsetof(RowJob, centre_y))));
    }
    return lanes;
  }

  Lanes columns(Value* column) {
    Value* numbers = vectors_.lane_numbers([](int lane, int half) { return lane % half; });
    Value* left = ir_.CreateFAdd(real_field(offsetof(RowJob, left)),
                                 ir_.CreateSIToFP(column, ir_.getFloatTy()));
    Lanes lanes;
    for (int i = 0; i < shape_.vectors(); ++i) {
      lanes.push_back(i >= shape_.across ? lanes[i - shape_.across]
                                         : centres(left, shifted(numbers, i * shape_.lanes / 2),
                                                   real_field(offsetof(RowJob, last_left)),
                                                   real_field(offsetof(RowJob, centre_x))));
    }
    return lanes;
  }

  /// The texels of one row of a vector, from its one or four words.
  Value* interleave(llvm::ArrayRef<Value*> words, int row) {
    const int half = shape_.lanes / 2;
    llvm::SmallVector<int, 32> from;
    if (words.size() == 1) {
      for (int x = 0; x < half; ++x) from.push_back(row * half + x);
      return ir_.CreateShuffleVector(words[0], from);
    }
    for (int i = 0; i < shape_.lanes; ++i)
      from.push_back(i % 2 * shape_.lanes + row * half + i / 2);
    Value* red_green = ir_.CreateShuffleVector(words[0], words[1], from);
    Value* blue_alpha = ir_.CreateShuffleVector(words[2], words[3], from);
    from.clear();
    for (int i = 0; i < 4 * half; ++i) from.push_back(i / 2 % 2 * shape_.lanes + i / 4 * 2 + i % 2);
    return ir_.CreateShuffleVector(red_green, blue_alpha, from);
  }

  void write_group(std::span<const ir::Value> results, Value* column, Value* first_row) {
    const int count = results.size() < 4 ? 1 : 4;
    const bool keeps_discarded = std::ssize(results) > count;
    llvm::SmallVector<Lanes, 5> lanes;
    for (const ir::Value result : results) lanes.push_back(vectors_.spread(statements_[result]));
    Value* stride = field(ir_.getInt64Ty(), offsetof(RowJob, stride));
    Value* corner = ir_.CreateGEP(ir_.getInt32Ty(), field(ir_.getPtrTy(), offsetof(RowJob, target)),
                                  ir_.CreateMul(column, ir_.getInt32(count)));
    corner = ir_.CreateGEP(ir_.getInt8Ty(), corner,
                           ir_.CreateMul(stride, ir_.CreateZExt(first_row, ir_.getInt64Ty())));
    for (int y = 0; y < shape_.group_height(); ++y) {
      Value* row = ir_.CreateGEP(ir_.getInt8Ty(), corner, ir_.CreateMul(stride, ir_.getInt64(y)));
      for (int x = 0; x < shape_.across; ++x) {
        const int vector = y / 2 * shape_.across + x;
        llvm::SmallVector<Value*, 4> words;
        for (int i = 0; i < count; ++i) words.push_back(lanes[i][vector]);
        Value* at = ir_.CreateConstGEP1_32(ir_.getInt32Ty(), row, x * count * shape_.lanes / 2);
        write_texels(at, words, y % 2, keeps_discarded ? lanes.back()[vector] : nullptr);
      }
    }
  }

  void write_texels(Value* at, llvm::ArrayRef<Value*> words, int row, Value* discarded) {
    Value* texels = interleave(words, row);
    if (discarded != nullptr) {
      const llvm::SmallVector<Value*, 4> masks(words.size(),
                                               ir_.CreateSExt(discarded, vectors_.words()));
      Value* old = ir_.CreateAlignedLoad(texels->getType(), at, llvm::Align(1));
      texels = ir_.CreateSelect(vectors_.as_bits(interleave(masks, row)), old, texels);
    }
    ir_.CreateAlignedStore(texels, at, llvm::Align(1));
  }

  Emission& emission_;
  Vectors& vectors_;
  llvm::IRBuilder<>& ir_;
  BlockShape shape_;
  Memory memory_;
  Statements statements_;
};

llvm::Function* declare(llvm::IRBuilder<>& ir, llvm::Module& target, bool is_row) {
  auto* type =
      is_row ? llvm::FunctionType::get(ir.getInt32Ty(), {ir.getPtrTy()}, false)
             : llvm::FunctionType::get(ir.getVoidTy(), {ir.getPtrTy(), ir.getInt32Ty()}, false);
  auto* function = llvm::Function::Create(
      type, is_row ? llvm::Function::ExternalLinkage : llvm::Function::InternalLinkage,
      is_row ? row_function_name : "callee", target);
  function->addFnAttr(llvm::Attribute::NoUnwind);
  function->addFnAttr("min-legal-vector-width", "512");
  // Otherwise each spilled vector straddles two cache lines.
  function->addFnAttr(llvm::Attribute::getWithStackAlignment(ir.getContext(), llvm::Align(64)));
  // Spills can make a frame larger than the guard page.
  function->addFnAttr("probe-stack", "inline-asm");
  return function;
}

}  // namespace

int emit_module(const Plan& plan, llvm::Module& target) {
  const ir::Module& module = plan.module;
  const BlockShape& shape = plan.shape;
  llvm::IRBuilder<> ir(target.getContext());
  Vectors vectors(ir, plan.isa, shape);
  Emission emission(plan, vectors);
  for (std::size_t i = 0; i < module.functions.size(); ++i) {
    emission.functions.push_back(declare(ir, target, i == 0));
  }
  ir.SetInsertPoint(BasicBlock::Create(ir.getContext(), "", emission.functions[0]));
  RowEmitter(emission).emit();
  for (std::size_t i = 1; i < module.functions.size(); ++i)
    emit_callee(emission, ir::FunctionId(i));
  return 4 * emission.scratch.words() * shape.vectors() * shape.lanes;
}

}  // namespace whorl::cpu
