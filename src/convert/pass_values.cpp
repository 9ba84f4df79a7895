#include "convert/pass_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// Where the pointer's variables are in the engine's uniforms.
constexpr auto pointer_variables = std::to_array<std::array<std::string_view, 3>>({
    {"mouse_x", "u_pointer", "x"},
    {"mouse_y", "u_pointer", "y"},
    {"last_mouse_x", "u_pointer", "x"},
    {"last_mouse_y", "u_pointer", "y"},
    {"mouse_seen", "u_pointer", "z"},
    {"mouse_down", "u_pointer", "w"},
    {"drag_x", "u_drag", "x"},
    {"drag_y", "u_drag", "y"},
    {"click_x", "u_drag", "z"},
    {"click_y", "u_drag", "w"},
    {"mouse_clicks", "u_clicks", "x"},
    {"mouse_clicked", "u_clicks", "y"},
});

Expr rounded_edges(const PassContext& context, double x, double y) {
  return parse_expression(context.module, "floor(edges * canvas + 0.5)",
                          {.values = {{"edges", make_numbers(std::array{x, y}, vector_type(2))},
                                      {"canvas", context.uniforms.canvas()}}});
}

render::ValueShape value_shape(const Type& type) {
  return {.rows = type.rows,
          .columns = type.columns,
          .elements = std::max(type.length, 1),
          .whole = type.base != Base::real};
}

/// What desktop GLSL's initialiser gave it, or zeros.
std::vector<double> initial_numbers(const PassContext& context, const std::string& name,
                                    const Type& type) {
  std::vector<double> numbers(value_shape(type).count());
  const std::vector<ir::Uniform>& uniforms = context.graph.interface_of(context.pass()).uniforms;
  const auto uniform = std::ranges::find(uniforms, name, &ir::Uniform::name);
  for (std::size_t i = 0; uniform != uniforms.end() && i < uniform->initial.size(); ++i) {
    const std::uint32_t word = uniform->initial[i];
    numbers.at(i) = type.base == Base::real      ? double{std::bit_cast<float>(word)}
                    : type.base == Base::integer ? 1.0 * static_cast<std::int32_t>(word)
                                                 : 1.0 * word;
  }
  return numbers;
}

}  // namespace

Expr corner_of_scope(const PassContext& context, int scope) {
  const Rect rect = context.plan.rect_of(scope);
  return rect.x == 0 && rect.y == 0 ? make_numbers(std::array{0.0, 0.0}, vector_type(2))
                                    : rounded_edges(context, rect.x, rect.y);
}

Expr size_of_scope(const PassContext& context, int scope) {
  if (!context.is_of_job()) return context.size;
  const Rect rect = context.plan.rect_of(scope);
  if (rect == Rect{}) return context.uniforms.canvas();
  return parse_expression(
      context.module, "max(far - near, 1.0)",
      {.values = {{"far", rounded_edges(context, rect.x + rect.width, rect.y + rect.height)},
                  {"near", corner_of_scope(context, scope)}}});
}

PassValues::PassValues(const PassContext& context, Function* owner,
                       std::function<Expr(const std::string& sampler)> size_of)
    : context_(context), owner_(owner), size_of_(std::move(size_of)), scopes_(context.graph, {}) {}

double PassValues::start_of(int scope) const {
  const Scope& own = context_.graph.scopes[scope];
  return scope == 0 ? 0 : own.placement.start.value_or(0) + start_of(own.parent);
}

/// An animation of a known length repeats. For any other, the game sets the progress.
Expr PassValues::progress(int scope) {
  const Scope& own = context_.graph.scopes[scope];
  if (scope != 0 && !own.placement.end) return progress(own.parent);
  const Declarations& declared = context_.graph.declared;
  const std::optional<double> length = scope != 0
                                           ? *own.placement.end - own.placement.start.value_or(0)
                                       : declared.duration ? declared.duration
                                                           : declared.loop;
  if (!length) {
    return context_.uniforms.control({.name = "progress",
                                      .minimum = 0,
                                      .maximum = 1,
                                      .description = "from the start to the end"},
                                     float_type, {0});
  }
  return parse_expression(
      context_.module, scope != 0 ? "clamp(time / span, 0.0, 1.0)" : "fract(time / span)",
      {.values = {{"time", built_in("time", scope, {})}, {"span", make_number(*length)}}});
}

Expr PassValues::built_in(const std::string& name, int scope, const Expr& size) {
  StageUniforms& uniforms = context_.uniforms;
  const auto minus = [](Expr value, Expr amount) {
    return fold_scalar(amount) == 0 ? value : make_binary("-", std::move(value), std::move(amount));
  };
  const double fps = context_.plan.effect.fps;
  if (name == "time") return minus(uniforms.engine("u_time"), make_number(start_of(scope)));
  if (name == "fps") return make_number(fps);
  if (name == "frame" && (context_.plan.effect.feedback || context_.plan.dialect.is_site)) {
    return minus(uniforms.engine("u_step"), make_number(std::round(start_of(scope) * fps)));
  }
  if (name == "frame") {
    return parse_expression(
        context_.module, "floor(time * fps + 0.5)",
        {.values = {{"time", built_in("time", scope, size)}, {"fps", make_number(fps)}}});
  }
  if (name == "progress") return progress(scope);
  if (name == "face" && context_.face) return *context_.face;
  if (name == "mouse_move_time") {
    context_.plan.tell(
        Severity::warning,
        "the result knows where the pointer is, but not where it was or when it moved");
  }
  const std::size_t axis = name.ends_with("height") || name.ends_with("_y") ? 1 : 0;
  if (name == "width" || name == "height") return components_of_value(size)[axis];
  if (name.starts_with("canvas_")) return components_of_value(size_of_scope(context_, scope))[axis];
  for (const auto& [variable, uniform, letter] : pointer_variables) {
    if (variable != name) continue;
    Expr value = make_member(uniforms.engine(uniform), letter);
    const Expr corner = components_of_value(corner_of_scope(context_, scope))[axis];
    if (name[name.size() - 2] != '_' || fold_scalar(corner) == 0) return value;
    // A position is 0 until it is known.
    const Expr known =
        built_in(uniform == "u_pointer" ? "mouse_seen" : "mouse_clicks", scope, size);
    return parse_expression(context_.module, "known > 0.0 ? value - corner : 0.0",
                            {.values = {{"known", known}, {"value", value}, {"corner", corner}}});
  }
  if (!is_one_of(name, {"year", "month", "day", "day_seconds"})) return make_number(0);
  const Date& start = context_.plan.job.options.date;
  const Expr date = uniforms.control(
      {.name = "start_date", .description = "year, month, day and seconds at time 0"},
      vector_type(4), {1.0 * start.year, 1.0 * start.month, 1.0 * start.day, start.seconds});
  if (name != "day_seconds")
    return make_member(date, name == "year" ? "x" : name == "month" ? "y" : "z");
  return parse_expression(context_.module, "mod(date.w + time, 86400.0)",
                          {.values = {{"date", date}, {"time", uniforms.engine("u_time")}}});
}

FormulaScope PassValues::formula_scope(const UniformValue& value, int own, const Expr& size,
                                       std::size_t count) {
  const auto components = [this, own, size, scope = value.scope](const render::Variable& variable) {
    for (std::size_t i = 0; i < context_.graph.scopes[scope].variables.size(); ++i) {
      if (scopes_.get({scope, i}).data() == variable.numbers.data())
        return scene_variable(scope, i);
    }
    return std::vector{built_in(variable.name, own, size)};
  };
  return {scopes_.visible(scopes_.builtins(own), value.scope, value.from_host ? 0 : count),
          components};
}

std::vector<Expr> PassValues::scene_variable(int scope, std::size_t index) {
  std::vector<Expr>& components = variables_[{scope, index}];
  if (!components.empty()) return components;
  const Scope& own = context_.graph.scopes[scope];
  const SceneVariable& variable = own.variables[index];
  const UniformValue& value = variable.setting ? *variable.setting : variable.declared;
  const std::vector<render::Variable> visible =
      scopes_.visible(scopes_.builtins(scope), scope, index + 1);
  const render::ValueShape shape = {.rows = static_cast<int>(visible.back().numbers.size()),
                                    .is_color = visible.back().is_color};
  const FormulaScope names = formula_scope(value, scope, size_of_scope(context_, scope),
                                           value.scope == scope ? index : SIZE_MAX);
  if (shape.rows > 4)
    return components = translate_value(context_.module, value.expression, shape, names);
  const Type type = vector_type(shape.rows);
  if (std::vector<double> numbers = constant_value(value.expression, shape, names);
      !numbers.empty()) {
    return components = components_of_value(context_.uniforms.control(
               {.name = own.prefix + variable.name}, type, std::move(numbers)));
  }
  Expr formula = assemble(translate_value(context_.module, value.expression, shape, names), type);
  Variable* global = context_.module.add_global(
      {.name = variable.name, .type = type, .value = std::move(formula), .owner = owner_});
  // The author's globals may be set from it, so it goes before them.
  std::vector<Variable*>& globals = context_.module.globals;
  std::rotate(globals.begin() + added_globals_++, globals.end() - 1, globals.end());
  return components = components_of_value(make_use(global));
}

std::vector<Expr> PassValues::origin_of(int scope) {
  const int own = context_.pass().scope;
  Bindings names = {
      .values = {{"time", built_in("time", 0, {})}, {"origin", make_zero(vector_type(2))}}};
  if (context_.plan.rect_of(scope) != context_.plan.rect_of(own)) {
    names.values["origin"] = call_helper(
        context_.module, "origin_within", vector_type(2), "corner size outer_corner outer_size",
        "return vec2(corner.x - outer_corner.x, outer_corner.y + outer_size.y - corner.y - "
        "size.y);",
        list_of(corner_of_scope(context_, scope), size_of_scope(context_, scope),
                corner_of_scope(context_, own), size_of_scope(context_, own)));
  }
  const Scope& layer = context_.graph.scopes[scope];
  if (!layer.placement.is_timed()) return components_of_value(names.values["origin"]);
  names.values["start"] =
      make_number(layer.placement.start.value_or(-HUGE_VAL) + start_of(layer.parent));
  names.values["end"] =
      make_number(layer.placement.end.value_or(HUGE_VAL) + start_of(layer.parent));
  return components_of_value(parse_expression(
      context_.module, "time >= start && time < end ? origin : vec2(1000000.0)", names));
}

std::vector<Expr> PassValues::components_of(const std::string& name, const UniformSource& source,
                                            const Type& type) {
  render::ValueShape shape = value_shape(type);
  std::vector<Expr> components;
  if (const auto* value = std::get_if<UniformValue>(&source)) {
    shape.fitted = value->from_host;
    const FormulaScope names = formula_scope(*value, context_.pass().scope, context_.size);
    std::vector<double> numbers = constant_value(value->expression, shape, names);
    if (numbers.empty() || value->from_host || render::is_internal(name) || type.is_array() ||
        type.is_matrix()) {
      return translate_value(context_.module, value->expression, shape, names);
    }
    components = components_of_value(context_.uniforms.control(
        {.name = context_.graph.full_name(context_.pass(), name)}, type, std::move(numbers)));
  } else if (const auto* sizes = std::get_if<TextureSizes>(&source)) {
    for (const std::string& sampler : sizes->samplers) {
      std::vector<Expr> size = components_of_value(size_of_(sampler));
      for (Expr& length : size) {
        if (sizes->reciprocal && fold_scalar(length) != 0)
          length = make_binary("/", make_number(1), length);
      }
      if (type.rows == 4) size.insert(size.begin(), 2, make_number(0));
      components.insert(components.end(), size.begin(), size.begin() + type.rows);
    }
  } else if (const auto* origin = std::get_if<CanvasOrigin>(&source)) {
    components = origin_of(origin->scope);
  } else if (const auto* opacity = std::get_if<LayerOpacity>(&source)) {
    const Scope& layer = context_.graph.scopes[opacity->scope];
    UniformValue text = layer.placement.opacity.value();
    text.scope = layer.parent;
    components =
        translate_value(context_.module, text.expression, shape,
                        formula_scope(text, opacity->scope, size_of_scope(context_, layer.parent)));
  }
  components.resize(shape.count(), make_number(0));
  return components;
}

Expr PassValues::value_of(const std::string& name, const Type& type) {
  if (type.base == Base::structure) {
    std::vector<Expr> parts;
    for (int i = 0; i < type.length; ++i)
      parts.push_back(value_of(fmt::format("{}[{}]", name, i), type.element()));
    for (const Structure::Member& member : type.structure->members) {
      if (!type.is_array()) parts.push_back(value_of(name + "." + member.name, member.type));
    }
    return make_construct(type, std::move(parts));
  }
  const auto source = context_.pass().values.find(name);
  if (source != context_.pass().values.end())
    return assemble(components_of(name, source->second, type), type);
  std::vector<std::string> numbers;
  for (const double number : initial_numbers(context_, name, type))
    numbers.push_back(fmt::format("{:e}", number));
  return assemble(components_of(name, UniformValue{joined(numbers)}, type), type);
}

}  // namespace whorl::convert
