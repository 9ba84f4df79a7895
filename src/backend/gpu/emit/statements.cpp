#include "backend/gpu/emit/statements.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <stdexcept>
#include <utility>

#include "backend/gpu/emit/lines.h"
#include "ir/loop_work.h"
#include "ir/walk.h"

// GLSL has no jumps but `break`. So a jump breaks out of the loop that it is in, or else runs off
// the end of its block, whose later statements are in an `else`. Either way it arrives at the end
// of the nearest scope. If its own lies further out, it sets a flag and jumps again from there.

namespace whorl::gpu {

namespace {

std::string flag_of(ir::Label label) { return fmt::format("left_{}", index_of(label)); }

class FunctionWriter {
 public:
  FunctionWriter(const ir::Module& module, Expressions& expressions, bool metered)
      : module_(module),
        loop_work_(module),
        spell_(expressions),
        metered_(metered),
        placement_(place_per_frame_values(module)) {}

  std::string write_function(std::size_t index) {
    const ir::Function& function = module_.functions[index];
    callers_depth_ = call_depths_[ir::FunctionId(index)];
    std::string parameters;
    const auto list = [&](const ir::Values& values, std::string_view way) {
      for (const ir::Value value : values) {
        parameters += fmt::format("{}{}{} {}", parameters.empty() ? "" : ", ", way, type_of(value),
                                  spell_.name(value));
      }
    };
    list(function.parameters, "");
    list(function.scope.results, "out ");
    lines_.add(fmt::format("void function_{}({}) {{", index, parameters));
    for (const ir::Value result : function.scope.results) {
      lines_.add(fmt::format("{} = {}(0);", spell_.name(result), type_of(result)));
    }
    write_body(function.scope);
    lines_.add("}");
    return std::exchange(lines_, {}).text();
  }

  [[nodiscard]] int deepest() const { return deepest_; }

 private:
  /// A scope or loop that is being written.
  struct Frame {
    ir::Label label;
    const ir::Values* receivers;
    bool is_loop = false;
    bool has_flag = false;
    std::set<ir::Label> passing;  ///< Of the jumps that arrive at its end on their way further out.
  };

  [[nodiscard]] std::string_view type_of(ir::Value value) const {
    return type_name(module_[value].type);
  }
  [[nodiscard]] int depth() const { return callers_depth_ + lines_.depth() - 1; }
  void define(ir::Value value, const std::string& formula) {
    lines_.declare(type_of(value), spell_.name(value), formula);
  }
  void define_as_zero(const ir::Values& values) {
    for (const ir::Value value : values) lines_.declare(type_of(value), spell_.name(value));
  }

  /// Returns whether every way through it ends in `break`.
  bool write_block(const ir::Block& block) {
    lines_.begin_block();
    for (const ir::Statement& statement : block) {
      deepest_ = std::max(deepest_, depth());
      if (const auto early = placement_.find(&statement); early != placement_.end()) {
        for (const auto& what : early->second) {
          lines_.add(std::visit([&](auto one) { return spell_.compute_per_frame(one); }, what));
        }
      }
      std::visit([this](const auto& kind) { this->write(kind); }, statement);
    }
    const bool branched = lines_.end_block();
    return broke_ && !branched;
  }

  void write(const ir::Compute& compute) {
    define(compute.value, spell_.formula(module_[compute.value]));
  }
  void write(const ir::Load& load) {
    define(load.result, spell_.load(load.address, module_[load.result].type));
  }
  void write(const ir::Store& store) { lines_.add(spell_.store(store.address, store.value)); }
  void write(const ir::Clear& clear) { lines_.add(spell_.clear(clear.variable)); }
  static void write(const ir::Trace& /*trace*/) {
    throw std::logic_error("a trace in generated code");
  }

  void write(const ir::Derivative& derivative) {
    define(derivative.result,
           fmt::format("dFd{}Fine({})", derivative.axis == ir::Axis::x ? 'x' : 'y',
                       spell_.name(derivative.operand)));
  }

  void write(const ir::Sample& sample) {
    const std::string texel = fmt::format("texel_{}", index_of(sample.results[0]));
    lines_.declare(sample.request.result == ir::Type::real ? "vec4" : "ivec4", texel,
                   spell_.lookup(sample.request));
    for (int i = 0; i < 4; ++i) define(sample.results[i], fmt::format("{}[{}]", texel, i));
  }

  void write(const ir::Call& call) {
    call_depths_[call.callee] = std::max(call_depths_[call.callee], depth());
    define_as_zero(call.results);
    ir::Values arguments = call.arguments;
    arguments.append_range(call.results);
    lines_.add(fmt::format("function_{}({});", index_of(call.callee), spell_.names(arguments)));
  }

  void write(const ir::If& branch) {
    lines_.add("if (" + spell_.name(branch.condition) + ") {");
    close_branch(write_block(branch.body));
  }

  void close_branch(bool broke) { broke ? lines_.add("}") : lines_.otherwise(); }

  void write(const ir::Scope& scope) {
    define_as_zero(scope.results);
    for (const ir::Label label : write_body(scope)) {
      lines_.add("if (" + flag_of(label) + ") {");
      leave_for(label);
      close_branch(broke_);
    }
  }

  /// Returns the labels of the jumps that must go on from its end.
  std::set<ir::Label> write_body(const ir::Scope& scope) {
    const std::size_t start = lines_.reserve();
    frames_.push_back({scope.label, &scope.results});
    write_block(scope.body);
    Frame frame = std::move(frames_.back());
    frames_.pop_back();
    if (frame.has_flag) lines_[start] = "bool " + flag_of(scope.label) + " = false;";
    return std::move(frame.passing);
  }

  void write(const ir::Loop& loop) {
    for (std::size_t i = 0; i < loop.parameters.size(); ++i) {
      define(loop.parameters[i], spell_.name(loop.initial[i]));
    }
    // Where Mesa cuts a loop short, only what the start of an iteration sets is still right after
    // it.
    const std::size_t id = index_of(loop.label);
    if (metered_) lines_.add(fmt::format("int before_{0} = work_left, after_{0};", id));
    lines_.add("while (true) {");
    if (metered_) {
      lines_.add(fmt::format("after_{} = work_left -= {};", id, loop_work_.per_iteration(loop)));
      lines_.add("if (work_left < 0) break;");
    }
    frames_.push_back({loop.label, &loop.parameters, true});
    write_block(loop.body);
    frames_.pop_back();
    lines_.add("}");
    if (metered_) lines_.add(fmt::format("blame(before_{0} - after_{0}, {1});", id, loop.line));
    broke_ = frames_.back().is_loop;
    if (broke_) lines_.add("break;");
  }

  void write(const ir::Jump& jump) {
    const Frame& target = *std::ranges::find(frames_, jump.label, &Frame::label);
    if (target.is_loop) return repeat(*target.receivers, jump.values);
    for (std::size_t i = 0; i < jump.values.size(); ++i) {
      lines_.add(spell_.name((*target.receivers)[i]) + " = " + spell_.name(jump.values[i]) + ";");
    }
    leave_for(jump.label);
  }

  /// One parameter's new value may be another's old one.
  void repeat(const ir::Values& parameters, const ir::Values& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      lines_.add(fmt::format("{} next_{} = {};", type_of(values[i]), spell_.name(parameters[i]),
                             spell_.name(values[i])));
    }
    for (const ir::Value parameter : parameters) {
      lines_.add(fmt::format("{0} = next_{0};", spell_.name(parameter)));
    }
    broke_ = false;
  }

  void leave_for(ir::Label label) {
    const auto target = std::ranges::find(frames_.rbegin(), frames_.rend(), label, &Frame::label);
    const auto loop = std::ranges::find(frames_.rbegin(), target, true, &Frame::is_loop);
    broke_ = loop != target;
    const auto arrival =
        std::ranges::find(broke_ ? loop : frames_.rbegin(), target, false, &Frame::is_loop);
    if (arrival != target) {
      arrival->passing.insert(label);
      target->has_flag = true;
      lines_.add(flag_of(label) + " = true;");
    }
    if (broke_) lines_.add("break;");
  }

  const ir::Module& module_;
  ir::LoopWork loop_work_;
  Expressions& spell_;
  bool metered_;
  Placement placement_;
  Lines lines_;
  std::vector<Frame> frames_;
  ir::IdMap<ir::FunctionId, int> call_depths_;
  int callers_depth_ = 0;
  int deepest_ = 0;
  bool broke_ = false;  ///< The last jump or loop ended in `break`.
};

}  // namespace

FunctionsText write_functions(const ir::Module& module, Expressions& expressions, bool metered) {
  FunctionWriter writer(module, expressions, metered);
  // The entry function lays out the tables, so it is written first, though it must stand last.
  std::vector<std::string> functions;
  for (std::size_t i = 0; i < module.functions.size(); ++i) {
    functions.push_back(writer.write_function(i));
  }
  std::string text;
  for (const std::string& function : functions | std::views::reverse) text += "\n" + function;
  return {text, writer.deepest()};
}

}  // namespace whorl::gpu
