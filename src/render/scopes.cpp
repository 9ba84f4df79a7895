#include "render/scopes.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "render/layout.h"

namespace whorl::render {

Value parse_value(const std::string& name, const UniformValue& text,
                  std::optional<ValueShape> shape, std::span<const Variable> variables) {
  if (shape) shape->fitted = text.from_host;
  try {
    return {text.expression, shape, variables};
  } catch (const BadValue& error) {
    throw Failure(
        Code::invalid_value,
        fmt::format("cannot set '{}' to '{}': {}", name, excerpt(text.expression), error.what()),
        text.location);
  }
}

Value value_of_numbers(const std::string& name, std::span<const double> numbers,
                       const ValueShape& shape) {
  try {
    return {numbers, shape};
  } catch (const BadValue& error) {
    throw Failure(Code::invalid_value, fmt::format("cannot set '{}': {}", name, error.what()));
  }
}

Scopes::Scopes(const PassGraph& graph, const Options& options) : graph_(graph), options_(options) {
  const std::vector<Canvas> canvases = lay_out(graph, options.size);
  for (int scope = 0; scope < std::ssize(graph.scopes); ++scope) {
    ScopeState& state = scopes_.emplace_back();
    state.canvas = canvases[scope];
    state.builtins.high_range = options.high_range ? 1 : 0;
    add_placement(scope);
    for (const SceneVariable& variable : graph.scopes[scope].variables) {
      add_variable(scope, variable);
    }
  }
}

std::vector<Variable> Scopes::visible(const Builtins& built_in, int scope,
                                      std::size_t count) const {
  std::vector<Variable> variables = built_in.variables();
  const std::deque<VariableState>& own = scopes_[scope].variables;
  for (std::size_t i = 0; i < std::min(count, own.size()); ++i) {
    variables.push_back({graph_.scopes[scope].variables[i].name, own[i].numbers, own[i].is_color,
                         own[i].value.dependence()});
  }
  return variables;
}

void Scopes::add_placement(int scope) {
  const Scope& declared = graph_.scopes[scope];
  ScopeState& state = scopes_[scope];
  if (const auto& rect = declared.placement.moving_rect) {
    state.rect =
        parse_value("rect", *rect, ValueShape{.rows = 4}, visible(state.placing, declared.parent));
  }
  if (const auto& text = declared.placement.opacity) {
    state.opacity =
        parse_value("opacity", *text, ValueShape{}, visible(state.placing, declared.parent));
  }
}

void Scopes::add_variable(int scope, const SceneVariable& variable) {
  ScopeState& state = scopes_[scope];
  const VariableIndex index = {scope, state.variables.size()};
  Value declared =
      parse_value(name_of(index), variable.declared, {}, visible(state.builtins, scope));
  const std::size_t count = declared.count();
  const bool is_color = declared.is_color();
  state.variables.push_back({std::move(declared), std::vector<double>(count), is_color});
  if (variable.setting) state.variables.back().value = parse_setting(index, *variable.setting);
}

std::string Scopes::name_of(VariableIndex index) const {
  const Scope& scope = graph_.scopes[index.scope];
  return scope.prefix + scope.variables[index.variable].name;
}

ValueShape Scopes::shape_of(VariableIndex index) const {
  const VariableState& variable = scopes_[index.scope].variables[index.variable];
  return {.rows = static_cast<int>(variable.numbers.size()), .is_color = variable.is_color};
}

Value Scopes::parse_setting(VariableIndex index, const UniformValue& text) const {
  const std::size_t count = text.scope == index.scope ? index.variable : SIZE_MAX;
  return parse_value(name_of(index), text, shape_of(index),
                     visible(builtins(index.scope), text.scope, count));
}

void Scopes::set(VariableIndex index, const NewValue& value) {
  const auto* text = std::get_if<std::string_view>(&value);
  scopes_[index.scope].variables[index.variable].value =
      text != nullptr ? parse_setting(index, {std::string(*text)})
                      : value_of_numbers(name_of(index), std::get<1>(value), shape_of(index));
}

void Scopes::place(const Scope& scope, ScopeState& state) const {
  const ScopeState& parent = scopes_[scope.parent];
  state.moment = own_moment(scope.placement, parent.moment);
  state.placing = parent.builtins;
  state.placing.time = state.moment.seconds;
  state.placing.frame = static_cast<double>(state.moment.frame);
  state.placing.progress = state.moment.progress;
  if (state.opacity) state.opacity_now = state.opacity->evaluate()[0];
  if (state.rect) state.rect_now = state.rect->evaluate();
  state.canvas = state.rect ? place_moving_canvas(scope, parent.canvas, state.rect_now)
                            : place_canvas(scope, parent.canvas);
  state.canvas.shown = state.canvas.shown && shows_at(scope.placement, parent.moment);
}

void Scopes::begin(const Moment& moment) {
  scopes_[0].moment = moment;
  for (std::size_t i = 0; i < scopes_.size(); ++i) {
    ScopeState& state = scopes_[i];
    if (i > 0) place(graph_.scopes[i], state);
    // All layers have the same date, whenever they start.
    Date date = options_.date;
    date.seconds += moment.seconds - state.moment.seconds;
    state.builtins.update(state.moment, state.canvas, date);
    for (VariableState& variable : state.variables) {
      std::ranges::copy(variable.value.evaluate(), variable.numbers.begin());
    }
  }
}

std::vector<double> Scopes::get_placement(const std::string& name) const {
  for (std::size_t i = 1; i < scopes_.size(); ++i) {
    const Scope& scope = graph_.scopes[i];
    const ScopeState& state = scopes_[i];
    if (name == scope.prefix + "@opacity") return {state.opacity_now};
    if (name != scope.prefix + "@rect") continue;
    if (state.rect) return {state.rect_now.begin(), state.rect_now.end()};
    const Rect& rect = scope.placement.rect;
    return {rect.x, rect.y, rect.width, rect.height};
  }
  return {};
}

Dependence Scopes::dependence() const {
  Dependence all;
  for (const ScopeState& state : scopes_) {
    for (const VariableState& variable : state.variables) all |= variable.value.dependence();
    if (state.rect) all |= state.rect->dependence();
    if (state.opacity) all |= state.opacity->dependence();
  }
  return all;
}

}  // namespace whorl::render
