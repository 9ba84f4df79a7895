#include "ir/spirv/translate.h"

#include <algorithm>

#include "ir/spirv/arithmetic.h"
#include "ir/spirv/composites.h"
#include "ir/spirv/control_flow.h"
#include "ir/spirv/functions.h"
#include "ir/spirv/globals.h"
#include "ir/spirv/images.h"
#include "ir/spirv/instrument.h"
#include "ir/terms.h"

namespace whorl::ir::spirv {
namespace {

using enum spv::Op;

/// A helper may have been discarded to end a loop, so it gives up after this many iterations.
constexpr int most_helper_iterations = 4096;

template <typename T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.append_range(more);
}

/// Takes runs of values off the front of a list.
class Reader {
 public:
  explicit Reader(const Values& values) : rest_(values) {}

  Values take(int count) {
    expect(count <= std::ssize(rest_));
    const auto taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return {taken.begin(), taken.end()};
  }

 private:
  std::span<const Value> rest_;
};

/// A function takes `inputs`, then a count of iterations spent as a helper (0 while the pixel is
/// not discarded). It gives its own result, then `outputs`, then that count.
struct Signature {
  FunctionId id{};
  const DataType* result = nullptr;
  std::vector<Id> parameters;  ///< All that it declares. Huge ones are passed in memory.
  std::vector<Id> inputs;      ///< Its other parameters, then the globals that it uses.
  std::vector<Id> outputs;     ///< Those of the inputs that it writes.

  [[nodiscard]] bool takes_as_values(std::size_t parameter) const {
    return std::ranges::contains(inputs, parameters[parameter]);
  }
};

class Translator : FlowClient {
 public:
  Translator(const Program& program, bool mipmaps, Instrument* instrument)
      : program_(program),
        instrument_(instrument),
        builder_(module_),
        operands_(program, builder_),
        memory_(operands_),
        globals_(operands_, memory_),
        keeps_helpers_(program.usage.whole().takes_derivatives ||
                       (mipmaps && program.usage.whole().samples_implicitly)) {}

  Module run() {
    for (const Id function : program_.usage.functions()) plan(function);
    module_.functions.push_back(translate_entry());
    for (const Id function : program_.usage.functions()) {
      module_.functions.push_back(translate_function(function));
    }
    return std::move(module_);
  }

 private:
  [[nodiscard]] bool is_pointer(Id id) const {
    return program_.types.of(id).kind == DataType::Kind::pointer;
  }
  [[nodiscard]] const DataType& data_type(Id id) const {
    return is_pointer(id) ? program_.types.behind(id) : program_.types.of(id);
  }

  /// A table of constants is better passed as values, which become a table again once inlined.
  [[nodiscard]] bool is_passed_in_memory(Id function, std::size_t place, Id parameter) const {
    if (!is_pointer(parameter) || data_type(parameter).size <= most_unrolled_words) return false;
    const auto passes_table = [&](const Instruction& call) {
      return call.op == OpFunctionCall && call[2] == function &&
             program_.usage.constant_contents(call[3 + place]) != 0;
    };
    return std::ranges::none_of(program_.usage.functions(), [&](Id caller) {
      return std::ranges::any_of(program_.binary.function(caller), passes_table);
    });
  }

  void plan(Id function) {
    Signature signature{FunctionId(signatures_.size() + 1), &program_.types.of(function)};
    for (const Instruction& parameter : program_.binary.function(function)) {
      if (parameter.op != OpFunctionParameter) continue;
      signature.parameters.push_back(parameter[1]);
      if (is_passed_in_memory(function, signature.parameters.size() - 1, parameter[1])) {
        memory_.declare_shared_parameter(parameter[1], data_type(parameter[1]));
        continue;
      }
      signature.inputs.push_back(parameter[1]);
      if (program_.usage.is_stored(parameter[1])) signature.outputs.push_back(parameter[1]);
    }
    append(signature.inputs, globals_.passed(program_.usage[function].globals));
    append(signature.outputs, globals_.passed(program_.usage[function].written_globals));
    signatures_[function] = std::move(signature);
  }

  [[nodiscard]] std::vector<Type> words_of(std::vector<Type> words,
                                           const std::vector<Id>& ids) const {
    for (const Id id : ids) append(words, data_type(id).words());
    words.push_back(Type::integer);
    return words;
  }

  void declare_helper_iterations(Value initial) {
    helper_iterations_ = {.variable = module_.add_variable({.words = {Type::integer}})};
    builder_.clear(helper_iterations_.variable);
    builder_.store(helper_iterations_, initial);
  }
  Int helper_iterations() { return {builder_, builder_.load(helper_iterations_)}; }

  Function translate_entry() {
    Function entry{.name = "entry",
                   .parameters = builder_.fresh(std::array{Type::real, Type::real})};
    const std::array results = {Type::real, Type::real, Type::real, Type::real, Type::boolean};
    entry.scope = builder_.function_body(results, [&](Label exit) {
      declare_helper_iterations(builder_.integer(0));
      globals_.begin(entry.parameters[0], entry.parameters[1]);
      if (instrument_ != nullptr) instrument_->begin(operands_, memory_);
      call(program_.binary.entry_point(), {});
      Values colour = globals_.colour();
      colour.push_back((0 < helper_iterations()).value);
      if (instrument_ != nullptr) instrument_->finish(colour);
      builder_.jump(exit, std::move(colour));
    });
    return entry;
  }

  Function translate_function(Id id) {
    current_ = &signatures_[id];
    const std::string name = program_.binary.name(id);
    Function function{.name = name.substr(0, name.find('(')),
                      .parameters = builder_.fresh(words_of({}, current_->inputs))};
    const auto results = words_of(current_->result->words(), current_->outputs);
    function.scope = builder_.function_body(results, [&](Label exit) {
      exit_ = exit;
      receive(function.parameters);
      const auto instructions = program_.binary.function(id);
      for (const Instruction& phi : instructions) {
        if (phi.op == OpPhi) memory_.declare(phi[1], data_type(phi[1]));
      }
      const auto first = std::ranges::find(instructions, OpLabel, &Instruction::op);
      expect(first != instructions.end());
      ControlFlow(operands_, memory_, *this).follow((*first)[0]);
    });
    return function;
  }

  void receive(const Values& parameters) {
    Reader reader(parameters);
    for (const Id input : current_->inputs) {
      Values values = reader.take(data_type(input).size);
      if (is_pointer(input)) {
        memory_.declare(input, data_type(input));
        memory_.store(input, values);
      } else {
        operands_.define(input, std::move(values));
      }
    }
    declare_helper_iterations(parameters.back());
  }

  void leave_function(const Values& value) override {
    const auto types = current_->result->words();
    Values results = value.empty() ? builder_.zeros(types) : value;
    expect(module_.types_of(results) == types);
    for (const Id output : current_->outputs) append(results, memory_.load(output));
    results.push_back(helper_iterations().value);
    builder_.jump(exit_, std::move(results));
  }

  /// glslang passes an `out` argument as a variable that the caller never writes.
  [[nodiscard]] bool is_unwritten(Id argument) const {
    const Instruction& variable = program_.binary[argument];
    const bool is_local =
        variable.op == OpVariable && spv::StorageClass(variable[2]) == spv::StorageClass::Function;
    return is_local && !program_.usage.is_stored(argument);
  }

  Values argument_words(Id argument) {
    if (!is_pointer(argument)) return operands_[argument];
    return is_unwritten(argument) ? builder_.zeros(data_type(argument).words())
                                  : memory_.load(argument);
  }

  /// Returns what the caller has for each of the callee's inputs, and copies the huge arguments.
  std::vector<Id> pass_arguments(const Signature& callee, std::span<const Id> given) {
    expect(given.size() == callee.parameters.size());
    std::vector<Id> sources = callee.inputs;
    for (std::size_t i = 0, next = 0; i < given.size(); ++i) {
      if (callee.takes_as_values(i)) {
        sources[next++] = given[i];
      } else if (is_unwritten(given[i])) {
        memory_.clear(callee.parameters[i]);
      } else {
        memory_.copy(callee.parameters[i], given[i]);
      }
    }
    return sources;
  }

  Values call(Id function, std::span<const Id> given) {
    const Signature& callee = signatures_[function];
    const std::vector<Id> sources = pass_arguments(callee, given);
    Values arguments;
    for (const Id source : sources) append(arguments, argument_words(source));
    arguments.push_back(helper_iterations().value);
    expect(module_.types_of(arguments) == words_of({}, callee.inputs));

    const Values results = builder_.call(callee.id, std::move(arguments),
                                         words_of(callee.result->words(), callee.outputs));
    Reader reader(results);
    Values own = reader.take(callee.result->size);
    for (const Id output : callee.outputs) {
      const auto place = std::ranges::find(callee.inputs, output) - callee.inputs.begin();
      memory_.store(sources[place], reader.take(data_type(output).size));
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
      const Id parameter = callee.parameters[i];
      if (!callee.takes_as_values(i) && program_.usage.is_stored(parameter))
        memory_.copy(given[i], parameter);
    }
    if (program_.usage[function].discards) builder_.store(helper_iterations_, results.back());
    return own;
  }

  void translate_call(const Instruction& instruction) {
    if (instrument_ != nullptr) instrument_->before_call(instruction);
    operands_.define(instruction[1], call(instruction[2], instruction.from(3)));
    if (keeps_helpers_ || !program_.usage[instruction[2]].discards) return;
    builder_.when((0 < helper_iterations()).value, [&] { leave_function({}); });
  }

  bool discard() override {
    builder_.store(helper_iterations_,
                   keeps_helpers_ ? max(helper_iterations(), 1).value : builder_.integer(1));
    if (!keeps_helpers_) leave_function({});
    return keeps_helpers_;
  }

  void end_iteration() override {
    if (!keeps_helpers_ || !program_.usage.whole().discards) return;
    const Int iterations = helper_iterations();
    builder_.store(helper_iterations_, (iterations + min(iterations, 1)).value);
    builder_.when((most_helper_iterations < iterations).value, [&] { leave_function({}); });
  }

  void translate_built_in(const Instruction& instruction) {
    const Values values = spirv::translate_function(operands_, instruction);
    Reader reader(values);
    const int own = data_type(instruction[1]).size;
    operands_.define(instruction[1], reader.take(own));
    if (own < std::ssize(values)) memory_.store(instruction[5], reader.take(own));
  }

  /// Whether nothing that could write comes between them.
  static bool follows(const Instruction& first, const Instruction& second) {
    return &first < &second && std::all_of(
                                   &first + 1, &second,
                                   [](const Instruction& between) {
                                     return between.op == OpLine || between.op == OpAccessChain;
                                   });
  }

  /// An assignment of a whole array is a load and then a store.
  void translate_store(const Instruction& store) {
    const Instruction& source = program_.binary[store[1]];
    const bool copies = source.op == OpLoad && follows(source, store) &&
                        data_type(store[1]).size > most_unrolled_words &&
                        !memory_.is_fixed(source[2]) && !memory_.is_fixed(store[0]);
    if (copies) return memory_.copy(store[0], source[2]);
    memory_.store(store[0], operands_[store[1]]);
  }

  void pass(const Instruction& instruction) override {
    if (instrument_ != nullptr && !builder_.ended()) instrument_->visit(instruction);
  }

  void translate(const Instruction& instruction) override {
    translate_plain(instruction);
    pass(instruction);
  }

  void translate_plain(const Instruction& instruction) {
    switch (instruction.op) {
      case OpLine:
        operands_.line = static_cast<int>(instruction[1]);
        return;
      case OpNoLine:
      case OpUndef:
        return;
      case OpVariable:
        memory_.declare(instruction[1], data_type(instruction[1]));
        if (instruction.operands.size() > 3)
          memory_.store(instruction[1], operands_[instruction[3]]);
        return;
      case OpAccessChain:
        return memory_.define_chain(instruction);
      case OpLoad:
        return operands_.define(instruction[1], memory_.load(instruction[2]));
      case OpPhi:
        return operands_.define(instruction[1], memory_.load(instruction[1]));
      case OpStore:
        return translate_store(instruction);
      case OpFunctionCall:
        return translate_call(instruction);
      case OpExtInst:
        return translate_built_in(instruction);
      default:
        return translate_expression(instruction);
    }
  }

  void translate_expression(const Instruction& instruction) {
    for (const auto family : {translate_composite, translate_arithmetic, translate_image}) {
      if (auto values = family(operands_, instruction)) {
        return operands_.define(instruction[1], std::move(*values));
      }
    }
    refuse_unsupported(operands_.line);
  }

  const Program& program_;
  Instrument* instrument_;
  Module module_;
  Builder builder_;
  Operands operands_;
  Memory memory_;
  Globals globals_;
  bool keeps_helpers_;
  std::unordered_map<Id, Signature> signatures_;
  const Signature* current_ = nullptr;
  Label exit_{};
  Address helper_iterations_;
};

}  // namespace

Module translate(const Program& program, bool mipmaps, Instrument* instrument) {
  return Translator(program, mipmaps, instrument).run();
}

}  // namespace whorl::ir::spirv
