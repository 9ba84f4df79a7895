#include "render/expression.h"

#include <fmt/core.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "base/nearest_name.h"
#include "base/text.h"

namespace whorl::render {
namespace {

constexpr std::size_t longest_expression = 4096;
// Estimates, on the high side. Each parser has its own tables of functions and operators.
constexpr std::int64_t bytes_of_expression = 256;
constexpr std::int64_t bytes_of_parser = 9000;
constexpr std::int64_t bytes_a_character = 100;

std::optional<Variable> find_variable(std::string_view name, std::span<const Variable> variables) {
  for (std::size_t i = variables.size(); i-- > 0;) {
    const Variable& variable = variables[i];
    if (variable.name == name) return variable;
    if (name.size() == variable.name.size() + 2 && name.starts_with(variable.name + '.')) {
      const std::size_t letter = std::string_view("xyzwrgba").find(name.back());
      if (letter != std::string_view::npos && letter % 4 < variable.numbers.size()) {
        return Variable{variable.name, variable.numbers.subspan(letter % 4, 1), false,
                        variable.dependence};
      }
    }
  }
  return std::nullopt;
}

std::optional<double> find_constant(std::string_view name) {
  const std::string word = lower_case(name);
  if (word == "true") return 1;
  if (word == "false") return 0;
  if (word == "pi") return std::numbers::pi;
  if (word == "tau") return 2 * std::numbers::pi;
  return parse_number<double>(name);
}

/// muparser would assign to a variable, where the user can only have meant `==`.
bool has_assignment(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '=') continue;
    if (at + 1 < text.size() && text[at + 1] == '=') {
      ++at;
    } else if (at == 0 || !std::string_view("<>!").contains(text[at - 1])) {
      return true;
    }
  }
  return false;
}

double modulo(double x, double y) { return x - y * std::floor(x / y); }
double clamp(double x, double low, double high) { return std::min(std::max(x, low), high); }
double smoothstep(double low, double high, double x) {
  const double t = clamp((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

/// What GLSL has and muparser lacks.
void define_functions(mu::Parser& parser) {
  parser.DefineFun("floor", +[](double x) { return std::floor(x); });
  parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
  parser.DefineFun("round", +[](double x) { return std::round(x); });
  parser.DefineFun("fract", +[](double x) { return x - std::floor(x); });
  parser.DefineFun("radians", +[](double x) { return x * std::numbers::pi / 180; });
  parser.DefineFun("degrees", +[](double x) { return x * 180 / std::numbers::pi; });
  parser.DefineFun("pow", +[](double x, double y) { return std::pow(x, y); });
  parser.DefineFun("step", +[](double edge, double x) { return x < edge ? 0.0 : 1.0; });
  parser.DefineFun("mix", +[](double a, double b, double t) { return a * (1 - t) + b * t; });
  parser.DefineFun("mod", modulo);
  parser.DefineFun("clamp", clamp);
  parser.DefineFun("smoothstep", smoothstep);
  parser.DefineOprt("%", modulo, mu::prMUL_DIV);
}

[[noreturn]] void fail_unknown(const std::string& name, std::span<const Variable> variables) {
  std::vector<std::string> names(variables.size());
  std::ranges::transform(variables, names.begin(), &Variable::name);
  throw BadValue(
      fmt::format("'{}' is not a number or a variable{}", name, suggestion(name, names)));
}

}  // namespace

struct Expression::Formula {
  Reservation memory;
  mu::Parser parser;
  std::vector<double> arguments;  ///< One for each input.
};

Expression::Expression(std::string_view text, std::span<const Variable> variables) {
  text = trimmed(text);
  if (text.empty()) throw BadValue("a number is missing");
  if (text.size() > longest_expression) {
    throw BadValue(fmt::format("an expression's limit is {} characters", longest_expression));
  }
  memory_.resize(bytes_of_expression, "an expression");
  if (auto variable = find_variable(text, variables)) {
    inputs_.push_back(std::move(*variable));
  } else if (const auto constant = find_constant(text)) {
    constant_ = *constant;
  } else {
    if (has_assignment(text)) throw BadValue("'=' has no meaning here; '==' compares");
    try {
      parse(std::string(text), variables);
    } catch (const mu::ParserError& error) {
      throw BadValue(error.GetMsg());
    }
  }
  for (const Variable& input : inputs_) {
    const std::size_t count = input.numbers.size();
    if (count > 1 && count_ > 1 && count != count_) {
      throw BadValue(fmt::format("it mixes {} numbers with {}", count_, count));
    }
    count_ = std::max(count_, count);
  }
}

Expression::Expression(Expression&&) noexcept = default;
Expression& Expression::operator=(Expression&&) noexcept = default;
Expression::~Expression() = default;

void Expression::parse(const std::string& text, std::span<const Variable> variables) {
  formula_ = std::make_unique<Formula>();
  formula_->memory.resize(bytes_of_parser + bytes_a_character * std::ssize(text), "an expression");
  mu::Parser& parser = formula_->parser;
  parser.DefineNameChars("0123456789_.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
  define_functions(parser);
  parser.SetExpr(text);

  const mu::varmap_type used = parser.GetUsedVar();
  formula_->arguments.resize(used.size());
  for (const auto& [name, unused] : used) {
    if (auto variable = find_variable(name, variables)) {
      parser.DefineVar(name, &formula_->arguments[inputs_.size()]);
      inputs_.push_back(std::move(*variable));
    } else if (const auto constant = find_constant(name)) {
      parser.DefineConst(name, *constant);
    } else {
      fail_unknown(name, variables);
    }
  }
  constant_ = parser.Eval();
  if (inputs_.empty()) formula_.reset();
}

void Expression::evaluate(double* numbers) const {
  if (inputs_.empty()) {
    *numbers = constant_;
  } else if (!formula_) {
    std::ranges::copy(inputs_[0].numbers, numbers);
  } else {
    for (std::size_t component = 0; component < count_; ++component) {
      for (std::size_t i = 0; i < inputs_.size(); ++i) {
        const std::span<const double> input = inputs_[i].numbers;
        formula_->arguments[i] = input[input.size() > 1 ? component : 0];
      }
      numbers[component] = formula_->parser.Eval();
    }
  }
}

}  // namespace whorl::render
