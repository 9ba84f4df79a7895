#include "backend/cpu/lowering/loose_extremes.h"

#include "ir/passes/needs.h"
#include "ir/walk.h"

namespace whorl::cpu {
namespace {

using ir::Op;

/// The operands whose sign, if they are zero, can decide the sign of a zero result.
std::span<const ir::Value> sign_sources(const ir::Module& module,
                                        const ir::Definition& definition) {
  const auto [a, b, c] = definition.operands;
  const auto is_offset = [&](ir::Value v) { return module.constant_real(v).value_or(0) != 0; };
  bool passes = definition.type == ir::Type::real;
  switch (definition.op) {
    case Op::fadd:
    case Op::fsub:
      passes = !is_offset(a) && !is_offset(b);
      break;
    case Op::fmul:
    case Op::fma:
      passes = a != b && !is_offset(c);
      break;
    case Op::fabs:
    case Op::cos:
    case Op::exp2:
    case Op::log2:
    case Op::pow:
      passes = false;
      break;
    default:
      break;
  }
  return passes ? definition.inputs() : std::span<const ir::Value>();
}

bool keeps_payload(Op op) {
  return op == Op::pick || op == Op::fneg || op == Op::fabs || op == Op::fmin || op == Op::fmax;
}

class Tracker {
 public:
  explicit Tracker(const ir::Module& module) : module_(module), sign_seen_(module), raw_(module) {
    ir::for_each_handover(module,
                          [&](ir::Value receiver, ir::Value given) { move(receiver, given); });
    for (const ir::Value value : ir::needed_per_frame_values(module)) visit(ir::Compute{value});
    for (const ir::Function& function : module.functions) {
      ir::for_each_statement(function.scope.body, [&](const ir::Statement& statement) {
        std::visit([this](const auto& kind) { visit(kind); }, statement);
      });
    }
    for (const ir::Value value : sign_readers_) sign_seen_.mark(value);
    for (const ir::Value value : raw_sources_) raw_.mark(value);
  }

  [[nodiscard]] ir::IdMap<ir::Value, bool> loose() const {
    ir::IdMap<ir::Value, bool> found;
    for (const ir::Value value : extremes_) {
      found[value] = !sign_seen_.marked(value) && !raw_.marked(value);
    }
    return found;
  }

 private:
  void move(auto to, auto from) {
    sign_seen_.link(to, from);
    raw_.link(from, to);
  }

  void visit(const ir::Compute& compute) {
    const ir::Value value = compute.value;
    const ir::Definition& definition = module_[value];
    const Op op = definition.op;
    for (const ir::Value source : sign_sources(module_, definition)) sign_seen_.link(value, source);
    for (const ir::Value operand : definition.inputs()) {
      if (keeps_payload(op) && module_[operand].type == ir::Type::real) raw_.link(operand, value);
    }
    if (op == Op::fdiv) sign_readers_.push_back(definition.operands[1]);
    if (op == Op::as_integer || op == Op::atan2) sign_readers_.push_back(definition.operands[0]);
    const bool is_given = op == Op::as_real || op == Op::uniform || op == Op::lookup;
    if (is_given || (op == Op::constant && !module_.never_nan(value)))
      raw_sources_.push_back(value);
    if (op == Op::fmin || op == Op::fmax) extremes_.push_back(value);
  }

  void visit(const ir::Load& load) { move(load.result, load.address.variable); }
  void visit(const ir::Store& store) { move(store.address.variable, store.value); }
  void visit(const ir::Derivative& one) { sign_seen_.link(one.result, one.operand); }

  void visit(const ir::Sample& sample) {
    raw_sources_.append_range(sample.results);
    ir::for_each_sample_operand(sample.request, [&](ir::Value v) { sign_readers_.push_back(v); });
  }

  void visit(const auto& /*other*/) {}

  const ir::Module& module_;
  ir::Needs sign_seen_;
  ir::Needs raw_;  ///< Bits from outside, which may be a signalling NaN.
  ir::Values sign_readers_;
  ir::Values raw_sources_;
  ir::Values extremes_;
};

}  // namespace

ir::IdMap<ir::Value, bool> find_loose_extremes(const ir::Module& module) {
  return Tracker(module).loose();
}

}  // namespace whorl::cpu
