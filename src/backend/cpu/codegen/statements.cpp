#include "backend/cpu/codegen/statements.h"

#include <bit>

#include "backend/cpu/codegen/count.h"
#include "ir/walk.h"

namespace whorl::cpu {

using ir::Op;
using ir::Type;

Emission::Emission(const Plan& decided, Vectors& emitter)
    : plan(decided),
      module(plan.module),
      divergence(ir::analyse_divergence(module)),
      loop_work(module),
      vectors(emitter),
      scratch(module) {}

void Statements::define(ir::Value value, Lanes lanes) {
  if (emission_.plan.long_lived.in_memory.at(value)) {
    slots_.write(in_memory_[value] = slots_.make(module_[value].type, Vectors::is_varying(lanes)),
                 lanes);
  }
  values_[value] = std::move(lanes);
}

// A per-frame value is loaded afresh at each use, which is cheaper than holding a register for it.
Lanes Statements::operator[](ir::Value value) {
  const ir::Definition& definition = module_[value];
  if (definition.op == Op::constant) return vectors_.constant(definition.type, definition.bits);
  if (const auto kept = in_memory_.find(value); kept != in_memory_.end())
    return slots_.read(kept->second);
  if (!module_.per_frame(value)) return values_.at(value);
  return memory_.read_slot(emission_.plan.frame.slots.at(value), definition.type);
}

bool Statements::is_defined(ir::Value value) const {
  return module_.per_frame(value) || values_.contains(value);
}

Lanes Statements::index_of(const ir::Address& address) {
  return address.index == ir::Value::none ? Lanes() : (*this)[address.index];
}

std::size_t Statements::emit(std::span<const ir::Statement> block, const Lanes& mask) {
  const auto* first = std::get_if<ir::Compute>(&block[0]);
  if (first != nullptr && module_[first->value].op == Op::texel) return emit_texels(block, mask);
  const auto work =
      emission_.plan.cell_work.find(first != nullptr ? first->value : ir::Value::none);
  if (work != emission_.plan.cell_work.end()) {
    emit_cell_work(work->second, block.first(work->second.statements), mask);
    return work->second.statements;
  }
  const auto word_of = [&](const ir::Address& address) {
    return emission_.scratch.first_word(address.variable) + address.offset;
  };
  const ir::Overloaded cases = {
      [&](const ir::Compute& compute) { emit_compute(compute.value, mask); },
      [&](const ir::Load& load) {
        const ir::Address& at = load.address;
        const Lanes words = memory_.load(word_of(at), index_of(at), at.stride);
        define(load.result, vectors_.from_words(words, module_[load.result].type));
      },
      [&](const ir::Store& store) {
        const ir::Address& at = store.address;
        const Lanes words = vectors_.to_words((*this)[store.value], module_[store.value].type);
        memory_.store(word_of(at), words, mask, index_of(at), at.stride);
      },
      [&](const ir::Clear& clear) {
        memory_.clear(word_of({clear.variable}), module_[clear.variable].words.size());
      },
      [&](const ir::Derivative& d) {
        define(d.result, vectors_.derivative((*this)[d.operand], d.axis == ir::Axis::x, mask));
      },
      [&](const ir::Call& call) { emit_call(call, mask); },
      [](const auto&) { throw std::logic_error("not a plain statement"); },
  };
  std::visit(cases, block[0]);
  return 1;
}

void Statements::count(ir::Value value, const Lanes& mask) {
  if (emission_.plan.counts_work)
    emit_count(vectors_, memory_, module_[value].op, values_.at(value), mask);
}

void Statements::emit_compute(ir::Value value, const Lanes& mask) {
  const ir::Definition& definition = module_[value];
  llvm::SmallVector<Lanes, 3> operands;
  for (const ir::Value input : definition.inputs()) operands.push_back((*this)[input]);
  if (definition.op == Op::lookup) {
    const Lanes words = memory_.read_table(emission_.plan.frame.tables.at(definition.bits),
                                           module_.table(definition.bits).size(), operands[0]);
    define(value, vectors_.from_words(words, definition.type));
  } else {
    define(value, vectors_.compute(definition.op, operands));
  }
  count(value, mask);
}

// Vectors::map emits an operation only once where every vector has the same operands.
void Statements::emit_cell_work(const CellWork& work, std::span<const ir::Statement> block,
                                const Lanes& mask) {
  std::vector<Lanes> inputs;
  for (const ir::Value input : work.inputs) inputs.push_back((*this)[input]);
  const auto compute = [&](bool from_first) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      define(work.inputs[i], from_first ? Lanes(inputs[i].size(), inputs[i][0]) : inputs[i]);
    }
    for (const ir::Statement& one : block) emit_compute(std::get<ir::Compute>(one).value, mask);
    std::vector<Lanes> outputs;
    for (const ir::Value output : work.outputs) outputs.push_back((*this)[output]);
    return outputs;
  };
  // Vectors that are known to be alike need no test, which would hide that their results are too.
  if (std::ranges::all_of(inputs, [](const Lanes& input) { return llvm::all_equal(input); })) {
    compute(false);
    return;
  }
  const std::vector<Lanes> outputs = vectors_.unless(
      vectors_.unlike_first(inputs, mask), [&] { return compute(true); },
      [&] { return compute(false); });
  for (std::size_t i = 0; i < outputs.size(); ++i) define(work.outputs[i], outputs[i]);
}

std::size_t Statements::emit_texels(std::span<const ir::Statement> block, const Lanes& mask) {
  const ir::Definition& first = module_[std::get<ir::Compute>(block[0]).value];
  const auto span = std::bit_cast<ir::TexelWord>(first.bits);
  std::vector<std::pair<ir::Value, int>> group;
  unsigned wanted = 0;
  for (const ir::Statement& statement : block) {
    const auto* compute = std::get_if<ir::Compute>(&statement);
    if (compute == nullptr) break;
    const ir::Definition& next = module_[compute->value];
    const auto texel = std::bit_cast<ir::TexelWord>(next.bits);
    if (next.op != Op::texel || next.operands != first.operands || texel.sampler != span.sampler ||
        texel.span != span.span) {
      break;
    }
    group.emplace_back(compute->value, texel.word);
    wanted |= 1U << texel.word;
  }
  const auto words = memory_.read_texels(span, wanted, (*this)[first.operands[0]]);
  for (const auto& [value, word] : group) {
    define(value, words[word]);
    count(value, mask);
  }
  return group.size();
}

void Statements::pass(int word, const ir::Values& given, const ir::Values& receivers) {
  for (std::size_t i = 0; i < given.size(); ++i, ++word) {
    const Lanes words = vectors_.to_words((*this)[given[i]], module_[given[i]].type);
    if (is_varying(receivers[i])) {
      memory_.store(word, words);
    } else {
      vectors_.ir.CreateStore(words[0], memory_.shared_address(word));
    }
  }
}

void Statements::take(int word, const ir::Values& receivers) {
  llvm::IRBuilder<>& ir = vectors_.ir;
  for (const ir::Value receiver : receivers) {
    const Lanes words = is_varying(receiver)
                            ? memory_.load(word)
                            : Lanes{ir.CreateLoad(ir.getInt32Ty(), memory_.shared_address(word))};
    define(receiver, vectors_.from_words(words, module_[receiver].type));
    ++word;
  }
}

void Statements::emit_call(const ir::Call& call, const Lanes& mask) {
  const ir::Function& callee = module_[call.callee];
  const int word = emission_.scratch.first_word(call.callee);
  memory_.store(word,
                vectors_.to_words(mask.empty() ? vectors_.every_lane() : mask, Type::boolean));
  pass(word + 1, call.arguments, callee.parameters);
  vectors_.ir.CreateCall(emission_.functions[ir::index_of(call.callee)],
                         {memory_.job(), vectors_.groups.running()});
  take(word + 1 + static_cast<int>(call.arguments.size()), call.results);
}

Lanes Statements::receive(ir::FunctionId function) {
  const int word = emission_.scratch.first_word(function);
  take(word + 1, module_[function].parameters);
  return vectors_.from_words(memory_.load(word), Type::boolean);
}

void Statements::give_results(ir::FunctionId id) {
  const ir::Function& function = module_[id];
  const int word =
      emission_.scratch.first_word(id) + 1 + static_cast<int>(function.parameters.size());
  pass(word, function.scope.results, function.scope.results);
}

}  // namespace whorl::cpu
