#include "debug/sites.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace whorl::debug {
namespace {

using enum spv::Op;
using Kind = Site::Kind;

bool is_product(spv::Op op) { return op == OpFMul || op == OpVectorTimesScalar; }

/// The operations that can give a NaN or an infinity, or an undefined result.
bool is_operation(spv::Op op) {
  return (op >= OpFAdd && op <= OpDot && op != OpISub && op != OpIMul) || op == OpExtInst ||
         (op >= OpShiftRightLogical && op <= OpShiftLeftLogical) || op == OpConvertFToS ||
         op == OpConvertFToU || op == OpVectorExtractDynamic || is_lookup(op) || is_derivative(op);
}

/// Finds the sites of one function after another.
class Surveyor {
 public:
  Surveyor(Sites& sites, const Shader& shader)
      : sites_(sites),
        shader_(shader),
        binary_(sites.program.binary),
        used_(binary_.id_bound()),
        fused_(binary_.id_bound()) {}

  void survey(Id function) {
    function_ = function;
    const auto body = binary_.function(function);
    for (const Instruction& instruction : body) prepare(instruction);
    const std::size_t first = sites_.all.size();
    const Instruction& before = *(body.data() - 1);
    line_ = before.op == OpLine ? line_of(before[1]) : -1;
    enter(body);
    for (const Instruction& instruction : body) visit(instruction);
    sites_.all[first].end = sites_.all.size();
  }

 private:
  /// Looks ahead, since how an instruction is reported depends on those that use it.
  void prepare(const Instruction& instruction) {
    const spv::Op op = instruction.op;
    if (op == OpLine) return;
    const bool has_result = op != OpStore && op != OpReturnValue && op != OpBranchConditional;
    for (std::size_t i = has_result ? 2 : 0; i < instruction.operands.size(); ++i) {
      if (instruction[i] < used_.size()) used_[instruction[i]] = true;
    }
    if (op == OpFunctionCall) {
      for (const Id id : instruction.from(3)) sites_.is_argument[id] = binary_.name(id) == "param";
    }
    if (const Id product = fused_product(instruction)) fused_[product] = true;
    if (op == OpSelect) speculative_.insert({instruction[3], instruction[4]});
    if (op == OpLogicalAnd || op == OpLogicalOr) {
      // glslang makes no branch for a right side that is a variable, or one test of variables.
      speculative_.insert(instruction[3]);
      for (const Id id : binary_[instruction[3]].from(2)) speculative_.insert(id);
    }
  }

  /// The product that the translator fuses with this sum into one multiply-add, or 0.
  [[nodiscard]] Id fused_product(const Instruction& sum) const {
    if (sum.op != OpFAdd && sum.op != OpFSub) return 0;
    if (is_product(binary_[sum[3]].op)) return sum[3];
    return is_product(binary_[sum[2]].op) ? sum[2] : 0;
  }

  int line_of(std::uint32_t number) {
    std::optional<SourceLocation> location = shader_.locate(static_cast<int>(number));
    if (!location || location->line == 0) return -1;
    location->column = 0;
    const auto [entry, is_new] =
        lines_.try_emplace({location->file, location->line}, sites_.lines.size());
    if (is_new) sites_.lines.push_back(std::move(*location));
    return entry->second;
  }

  Site& add(Kind kind, const Instruction& instruction) {
    return sites_.all.emplace_back(Site{kind, &instruction, function_, line_});
  }

  /// glslang marks a line before an operator's operands, so a statement's first mark is its own.
  Site& add_statement(Kind kind, const Instruction& instruction) {
    Site& site = add(kind, instruction);
    site.line = std::exchange(statement_line_, std::nullopt).value_or(line_);
    return site;
  }

  void enter(std::span<const Instruction> body) {
    const Instruction& start = *std::ranges::find(body, OpLabel, &Instruction::op);
    add(Kind::enter, start);
    for (const Instruction& parameter : body) {
      if (parameter.op == OpFunctionParameter) add(Kind::parameter, start).variable = parameter[1];
    }
  }

  void visit(const Instruction& instruction) {
    switch (instruction.op) {
      case OpLine:
        line_ = line_of(instruction[1]);
        if (!statement_line_) statement_line_ = line_;
        return;
      case OpLabel:
        return begin_block(instruction);
      case OpLoopMerge:
        return begin_loop(instruction);
      case OpBranchConditional:
        return branch(instruction);
      case OpLoad:
        return load(instruction);
      case OpStore:
        return store(instruction);
      case OpFunctionCall:
        return call(instruction);
      case OpReturnValue:
        add_statement(Kind::returned, instruction).result = instruction[0];
        return;
      case OpKill:
      case OpTerminateInvocation:
        add(Kind::discard, instruction);
        return;
      default:
        if (is_operation(instruction.op)) operation(instruction);
    }
  }

  void begin_block(const Instruction& label) {
    statement_line_ = interrupted_[label[0]];
    if (const auto loop = loop_ends_.find(label[0]); loop != loop_ends_.end()) {
      sites_.all[loop->second].end = sites_.all.size();
      add(Kind::loop_end, label);
    }
    if (std::erase(bodies_, label[0]) > 0) add(Kind::iteration, label);
  }

  /// An iteration begins after the loop's test, if that comes first.
  void begin_loop(const Instruction& merge) {
    const auto rest =
        binary_.from(function_).subspan(binary_.position(merge) - binary_.position(function_) + 1);
    loop_ends_[merge[0]] = sites_.all.size();
    add(Kind::loop, rest[0]);
    Id body = rest[0][0];
    for (std::size_t i = 1; rest[i].op != OpLabel || rest[i][0] != merge[1]; ++i) {
      if (rest[i].op != OpBranchConditional || rest[i][2] != merge[0]) continue;
      body = rest[i][1];
      break;
    }
    bodies_.push_back(body);
  }

  /// Leaves out `&&` and `||`, and a test of a plain variable, whose line glslang does not mark.
  void branch(const Instruction& ending) {
    const Instruction& merge = *(&ending - 1);
    if (merge.op != OpSelectionMerge || !statement_line_) return;
    const auto after = binary_.from(merge[0]);
    if (after[after[1].op == OpLine ? 2 : 1].op == OpPhi) {
      interrupted_[merge[0]] = statement_line_;
    } else {
      add_statement(Kind::condition, ending).result = ending[0];
    }
  }

  void follow(Id pointer, Site& site) const {
    for (; binary_[pointer].op == OpAccessChain; pointer = binary_[pointer][2]) {
      const auto indices = binary_[pointer].from(3);
      site.indices.insert(site.indices.begin(), indices.begin(), indices.end());
    }
    site.variable = pointer;
    const DataType* type = &sites_.type(pointer);
    for (; site.depth < site.indices.size() && type->kind != DataType::Kind::vector; ++site.depth) {
      const Instruction& index = binary_[site.indices[site.depth]];
      type = type->part(index.op == OpConstant ? static_cast<std::int32_t>(index[2]) : 0).type;
    }
  }

  void load(const Instruction& instruction) {
    Site& site = add(Kind::load, instruction);
    follow(instruction[2], site);
    site.speculative = speculative_.contains(instruction[1]);
    loads_[instruction[1]] = sites_.all.size() - 1;
  }

  void store(const Instruction& instruction) {
    Site site{Kind::store, &instruction, function_, line_};
    follow(instruction[0], site);
    const bool to_argument = sites_.is_argument[site.variable];
    if (const auto source = loads_.find(instruction[1]); source != loads_.end()) {
      Site& from = sites_.all[source->second];
      site.passes_argument = to_argument || sites_.is_argument[from.variable];
      from.passes_argument = site.passes_argument;
    }
    Site& last = sites_.all.back();
    const bool is_component = site.depth < site.indices.size();
    if (is_component && !statement_line_ && last.kind == Kind::store &&
        last.variable == site.variable) {
      last.continued = true;
      site.line = last.line;
    } else if (!to_argument && !site.passes_argument) {
      // Newer releases of glslang mark a declaration only after its value, which for a varying is
      // Whorl's own code.
      const int first = std::exchange(statement_line_, std::nullopt).value_or(-1);
      site.line = first >= 0 ? first : line_;
    }
    sites_.all.push_back(std::move(site));
  }

  void call(const Instruction& instruction) {
    if (function_ == binary_.entry_point()) sites_.main = instruction[2];
    add(Kind::call, instruction);
    Site& site = add(Kind::called, instruction);
    if (sites_.type(instruction[1]).size > 0) site.result = instruction[1];
    if (site.result == 0 || !used_[site.result]) statement_line_.reset();
  }

  /// A fused product has no value of its own, so its factors are operands of the sum.
  void operation(const Instruction& instruction) {
    if (line_ < 0 || fused_[instruction[1]]) return;
    Site& site = add(Kind::operation, instruction);
    site.result = instruction[1];
    auto operands = instruction.from(instruction.op == OpExtInst ? 4 : 2);
    if (is_lookup(instruction.op)) operands = operands.first(2);
    const Id product = fused_product(instruction);
    for (const Id operand : operands) {
      if (operand == product) {
        site.operands.push_back(binary_[product][2]);
        site.operands.push_back(binary_[product][3]);
      } else {
        site.operands.push_back(operand);
      }
    }
  }

  Sites& sites_;
  const Shader& shader_;
  const ir::spirv::Binary& binary_;
  std::vector<bool> used_;
  std::vector<bool> fused_;
  std::set<Id> speculative_;
  std::map<std::pair<std::string, int>, int> lines_;
  std::map<Id, std::size_t> loads_;
  std::map<Id, std::size_t> loop_ends_;
  std::map<Id, std::optional<int>> interrupted_;  ///< By block: the statement that goes on in it.
  std::vector<Id> bodies_;
  Id function_ = 0;
  int line_ = -1;
  std::optional<int> statement_line_;
};

}  // namespace

Sites::Sites(const Shader& shader) : program(shader.spirv), is_argument(program.binary.id_bound()) {
  std::vector<Id> functions = program.usage.functions();
  std::ranges::sort(functions, {}, [&](Id id) { return program.binary.position(id); });
  Surveyor surveyor(*this, shader);
  for (const Id function : functions) surveyor.survey(function);
}

std::string Sites::name(Id id) const {
  std::string text = program.binary.name(id);
  text = text.substr(0, text.find('('));
  if (is_argument[id] || text == "indexable") return "";
  for (const std::string_view prefix : {"whorl_vertex_", "whorl_"}) {
    if (!text.starts_with(prefix)) continue;
    text.erase(0, prefix.size());
    if (prefix == "whorl_" && text != "main" && !text.starts_with("gl_")) return "";
  }
  return text;
}

const DataType& Sites::type(Id id) const {
  const DataType& own = program.types.of(id);
  return own.kind == DataType::Kind::pointer ? *own.element : own;
}

bool Sites::is_global(Id variable) const {
  return program.usage.whole().globals.contains(variable);
}

bool is_lookup(spv::Op op) { return op >= OpImageSampleImplicitLod && op <= OpImageFetch; }
bool is_derivative(spv::Op op) { return op >= OpDPdx && op <= OpFwidthCoarse; }

}  // namespace whorl::debug
