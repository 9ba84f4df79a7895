#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "graph/pass_graph.h"
#include "render/builtins.h"
#include "render/value.h"

namespace whorl::render {

/// What a caller changes a value to: text, as in a UniformValue, or plain numbers.
using NewValue = std::variant<std::string_view, std::span<const double>>;

/// Like Value's constructors, but a mistake is a Failure that says whose value it was.
Value parse_value(const std::string& name, const UniformValue& text,
                  std::optional<ValueShape> shape, std::span<const Variable> variables);
Value value_of_numbers(const std::string& name, std::span<const double> numbers,
                       const ValueShape& shape);

/// Evaluates each scope of a graph, moment by moment: its time, its canvas and its variables.
class Scopes {
 public:
  struct Options {
    Size size = {1, 1};
    Date date;
    bool high_range = false;
  };

  /// One of a scene's own parameters.
  struct VariableIndex {
    int scope = 0;
    std::size_t variable = 0;
  };

  /// `graph` must outlive this. Throws Failure for a value that cannot be read.
  Scopes(const PassGraph& graph, const Options& options);
  Scopes(const Scopes&) = delete;
  Scopes& operator=(const Scopes&) = delete;

  /// Throws Failure if a layer has grown past the size limit.
  void begin(const Moment& moment);

  [[nodiscard]] const Builtins& builtins(int scope) const { return scopes_[scope].builtins; }
  [[nodiscard]] const Canvas& canvas(int scope) const { return scopes_[scope].canvas; }
  [[nodiscard]] double opacity(int scope) const { return scopes_[scope].opacity_now; }

  /// The variables of `built_in`, and then the first `count` of the scope's own.
  [[nodiscard]] std::vector<Variable> visible(const Builtins& built_in, int scope,
                                              std::size_t count = SIZE_MAX) const;

  /// Throws Failure, and then nothing has changed.
  void set(VariableIndex index, const NewValue& value);
  /// The numbers that it had when it was last evaluated.
  [[nodiscard]] const std::vector<double>& get(VariableIndex index) const {
    return scopes_[index.scope].variables[index.variable].numbers;
  }

  /// The same for `LAYER.@rect` and `LAYER.@opacity`. None for any other name.
  [[nodiscard]] std::vector<double> get_placement(const std::string& name) const;

  /// What the variables, rects and opacities follow.
  [[nodiscard]] Dependence dependence() const;

 private:
  struct VariableState {
    Value value;
    std::vector<double> numbers;  ///< Expressions point into these.
    bool is_color = false;
  };
  struct ScopeState {
    Moment moment;
    Canvas canvas;
    Builtins builtins;
    std::deque<VariableState> variables;

    Builtins placing;  ///< What `rect` and `opacity` see.
    std::optional<Value> rect;
    std::optional<Value> opacity;
    std::span<const double> rect_now;
    double opacity_now = 1;
  };

  void add_placement(int scope);
  void add_variable(int scope, const SceneVariable& variable);
  [[nodiscard]] std::string name_of(VariableIndex index) const;
  [[nodiscard]] ValueShape shape_of(VariableIndex index) const;
  [[nodiscard]] Value parse_setting(VariableIndex index, const UniformValue& text) const;
  void place(const Scope& scope, ScopeState& state) const;

  const PassGraph& graph_;
  Options options_;
  std::deque<ScopeState> scopes_;
};

}  // namespace whorl::render
