#include "convert/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <numbers>
#include <utility>

#include "base/text.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/syntax/precedence.h"
#include "render/value_text.h"

namespace whorl::convert {
namespace {

Expr as_float(Expr expr) {
  if (expr.type != bool_type) return expr;
  return make_select(std::move(expr), make_number(1), make_number(0));
}

Expr as_bool(Expr expr) {
  return expr.type == bool_type ? expr : make_binary("!=", std::move(expr), make_number(0));
}

/// Reads one of muparser's expressions, for one component of the variables that it names.
class FormulaReader {
 public:
  FormulaReader(Module& module, std::string_view text, const FormulaScope& scope)
      : module_(module), scope_(scope), tokens_(glsl::lex(text, 0, storage_).tokens) {}

  std::vector<Expr> read() {
    std::vector<Expr> components;
    for (component_ = 0; component_ < count_; ++component_) {
      at_ = 0;
      components.push_back(as_float(choice()));
    }
    return components;
  }

 private:
  [[nodiscard]] const glsl::Token& peek() const { return glsl::token_at(tokens_, at_); }

  bool accept(std::string_view text) {
    if (!peek().is(text)) return false;
    ++at_;
    return true;
  }

  Expr choice() {
    Expr condition = operation(precedence::logical_or);
    if (!accept("?")) return condition;
    Expr yes = as_float(choice());
    accept(":");
    return make_select(as_bool(std::move(condition)), std::move(yes), as_float(choice()));
  }

  Expr operation(int lowest) {
    Expr left = power();
    for (int level = 0; (level = precedence::of(peek().text)) >= lowest;) {
      const std::string name(tokens_[at_++].text);
      Expr right = operation(level + 1);
      const auto operand = name == "&&" || name == "||" ? as_bool : as_float;
      std::vector<Expr> both = list_of(operand(std::move(left)), operand(std::move(right)));
      left = name == "%" ? function("mod", std::move(both))
                         : make_binary(name, std::move(both[0]), std::move(both[1]));
    }
    return left;
  }

  Expr power() {
    if (accept("-")) return make_prefix("-", as_float(power()));
    if (accept("+")) return power();
    Expr base = term();
    if (!accept("^")) return base;
    return function("pow", list_of(as_float(std::move(base)), as_float(power())));
  }

  Expr term() {
    if (accept("(")) {
      Expr inner = choice();
      accept(")");
      return inner;
    }
    const glsl::Token token = peek();
    ++at_;
    if (token.kind == glsl::Token::Kind::number) return make_number(glsl::number_value(token));
    if (!accept("(")) return variable(token.text);
    std::vector<Expr> arguments;
    do {
      arguments.push_back(as_float(choice()));
    } while (accept(","));
    accept(")");
    return function(token.text, std::move(arguments));
  }

  Expr variable(std::string_view name) {
    const auto found = std::find_if(scope_.variables.rbegin(), scope_.variables.rend(),
                                    [&](const render::Variable& one) { return one.name == name; });
    if (found == scope_.variables.rend()) {
      const std::string word = lower_case(name);
      if (word == "pi" || word == "_pi") return make_number(std::numbers::pi);
      if (word == "tau") return make_number(2 * std::numbers::pi);
      if (word == "_e") return make_number(std::numbers::e);
      if (word == "true" || word == "false") return make_number(word == "true" ? 1 : 0);
      refuse({}, fmt::format("'{}' in a value cannot be converted", name));
    }
    std::vector<Expr> components = scope_.components(*found);
    if (accept("."))
      return components.at(std::string_view("xyzwrgba").find(tokens_[at_++].text) % 4);
    count_ = std::max(count_, components.size());
    return std::move(components[component_ % components.size()]);
  }

  Expr function(std::string_view name, std::vector<Expr> arguments) {
    if (is_one_of(name, {"min", "max", "sum", "avg"})) {
      Expr result = arguments[0];
      for (const Expr& next : std::span(arguments).subspan(1)) {
        result = name[0] == 'm' ? *make_builtin(name, list_of(std::move(result), next))
                                : make_binary("+", std::move(result), next);
      }
      const Expr count = make_number(static_cast<double>(arguments.size()));
      return name == "avg" ? make_binary("/", std::move(result), count) : result;
    }
    const Bindings argument = {.values = {{"x", arguments[0]}}};
    if (name == "log10") return parse_expression(module_, "log(x) / log(10.0)", argument);
    if (name == "rint") return parse_expression(module_, "floor(x + 0.5)", argument);
    if (name == "round") {
      return call_helper(module_, "round_away", float_type, "x",
                         "return sign(x) * floor(abs(x) + 0.5);", std::move(arguments));
    }
    std::optional<Expr> call = make_builtin(name == "ln"      ? "log"
                                            : name == "atan2" ? "atan"
                                                              : name,
                                            std::move(arguments));
    if (!call) refuse({}, fmt::format("the function '{}' in a value cannot be converted", name));
    return *std::move(call);
  }

  Module& module_;
  const FormulaScope& scope_;
  std::string storage_;
  glsl::Tokens tokens_;
  std::size_t at_ = 0;
  std::size_t component_ = 0;
  std::size_t count_ = 1;
};

std::vector<Expr> translate_list(Module& module, std::string_view text, const FormulaScope& scope) {
  std::vector<Expr> components;
  text = trimmed(text);
  if (text.starts_with('[')) text = text.substr(1, text.size() - 2);
  for (const std::string_view part : render::split_outside_brackets(text, ",")) {
    const std::optional<render::Constructor> type = render::as_constructor(part);
    std::vector<Expr> more;
    if (!type) {
      more = FormulaReader(module, part, scope).read();
    } else if (render::is_animated(type->arguments)) {
      const render::Value value(type->arguments, std::nullopt, scope.variables);
      more = translate_value(module, type->arguments, {.rows = static_cast<int>(value.count())},
                             scope);
    } else {
      more = translate_list(module, type->arguments, scope);
    }
    // A lone argument fills a vector, or a matrix's diagonal.
    for (int i = 1, lone = more.size() == 1; type && lone != 0 && i < type->rows * type->columns;
         ++i) {
      more.push_back(type->columns == 1 || i % (type->rows + 1) == 0 ? more[0] : make_number(0));
    }
    std::ranges::move(more, std::back_inserter(components));
  }
  return components;
}

/// An easing is a function in the renderer, so the shader gets a table of it.
Expr eased(Module& module, const render::Easing& easing, Expr share) {
  constexpr int steps = 128;
  std::vector<std::string> table;
  for (int i = 0; i <= steps; ++i) table.push_back(fmt::format("{:.5f}", easing(1.0 * i / steps)));
  return call_helper(module, "ease", float_type, "share",
                     fmt::format("float curve[] = float[]({0}); float at = share * {1}.0;"
                                 "if (share >= 1.0) return 1.0;"
                                 "return mix(curve[int(at)], curve[int(at) + 1], fract(at));",
                                 joined(table), steps),
                     list_of(std::move(share)));
}

/// How far the clock is on the way from one key frame to the next.
Expr share_between(Module& module, const Expr& clock, double from, const render::KeyText& to) {
  const Bindings names = {.values = {{"clock", clock},
                                     {"start", make_number(from)},
                                     {"span", make_number(to.at - from)}}};
  Expr share = parse_expression(
      module, to.at > from ? "clamp((clock - start) / span, 0.0, 1.0)" : "step(start, clock)",
      names);
  return to.easing ? eased(module, to.easing, std::move(share)) : share;
}

}  // namespace

std::vector<double> constant_value(std::string_view text, const render::ValueShape& shape,
                                   const FormulaScope& scope) {
  render::Value value(text, shape, scope.variables);
  if (!value.is_constant()) return {};
  const std::span<const double> numbers = value.evaluate();
  return {numbers.begin(), numbers.end()};
}

std::vector<Expr> translate_value(Module& module, std::string_view text,
                                  const render::ValueShape& shape, const FormulaScope& scope) {
  const render::KeyFrames frames = render::read_key_frames(text);
  std::vector<Expr> result;
  for (std::size_t k = 0; k < frames.keys.size(); ++k) {
    const render::KeyText& key = frames.keys[k];
    std::vector<Expr> next;
    for (const double number : constant_value(key.value, shape, scope))
      next.push_back(make_number(number));
    if (next.empty()) next = translate_list(module, key.value, scope);
    next.resize(shape.count(), make_number(shape.is_color ? 1 : 0));
    if (k == 0) {
      result = std::move(next);
      continue;
    }
    const Expr clock = scope.components(*std::ranges::find(
        scope.variables, frames.by_progress ? "progress" : "time", &render::Variable::name))[0];
    const Expr share =
        frames.is_sweep ? clock : share_between(module, clock, frames.keys[k - 1].at, key);
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i] = *make_builtin("mix", list_of(std::move(result[i]), std::move(next[i]), share));
    }
  }
  if (shape.whole && frames.keys.size() > 1) {
    for (Expr& one : result)
      one = parse_expression(module, "floor(x + 0.5)", {.values = {{"x", one}}});
  }
  return result;
}

Expr assemble(std::span<const Expr> components, const Type& type) {
  if (type.is_scalar()) return converted(components[0], type.base);
  std::vector<Expr> parts;
  if (!type.is_vector()) {
    const auto each = static_cast<std::size_t>(type.element().components());
    for (; !components.empty(); components = components.subspan(each)) {
      parts.push_back(assemble(components.first(each), type.element()));
    }
    return make_construct(type, std::move(parts));
  }
  for (const Expr& next : components) {
    const auto source = [](const Expr& one) {
      return one.kind == Expr::Kind::swizzle ? one.operands[0].variable : nullptr;
    };
    if (parts.empty() || source(next) == nullptr || source(next) != source(parts.back())) {
      parts.push_back(next);
      continue;
    }
    const Expr& whole = next.operands[0];
    const std::string letters = parts.back().text + next.text;
    parts.back() =
        letters == std::string_view("xyzw", whole.type.rows) ? whole : make_member(whole, letters);
  }
  if (parts.size() == 1) return converted(std::move(parts[0]), type.base);
  for (Expr& part : parts) part = converted(std::move(part), type.base);
  return make_construct(type, std::move(parts));
}

std::vector<Expr> components_of_value(const Expr& value) {
  if (value.type.is_scalar()) return {converted(value, Base::real)};
  const bool is_list =
      value.kind == Expr::Kind::construct && std::ssize(value.operands) == value.type.rows;
  std::vector<Expr> components;
  for (int i = 0; i < value.type.rows; ++i) {
    components.push_back(converted(
        is_list ? value.operands[i] : make_member(value, std::string_view("xyzw").substr(i, 1)),
        Base::real));
  }
  return components;
}

}  // namespace whorl::convert
