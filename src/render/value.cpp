#include "render/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/color.h"
#include "base/text.h"

namespace whorl::render {
namespace {

constexpr std::size_t most_numbers = 1 << 16;

/// Splits at the commas that are outside all brackets.
std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    if (text[at] == ',' && depth == 0) {
      parts.push_back(trimmed(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

struct Constructor {
  std::string_view arguments;
  int rows = 1;
  int columns = 1;
};

/// Recognises `vec3(...)`, `mat2(...)` and their kin, where that is the whole of `text`.
std::optional<Constructor> as_constructor(std::string_view text) {
  const std::size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return std::nullopt;
  const std::string_view arguments = text.substr(open + 1, text.size() - open - 2);
  int depth = 0;
  for (const char c : arguments) {
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (depth < 0) return std::nullopt;
  }
  std::string_view type = trimmed(text.substr(0, open));
  // Bare brackets may hold a whole vector, as in `(1, 0.5)`.
  if (type.empty() || type == "float" || type == "int" || type == "bool")
    return Constructor{arguments};
  if (type.back() < '2' || type.back() > '4') return std::nullopt;
  const int size = type.back() - '0';
  type.remove_suffix(1);
  if (type == "mat") return Constructor{arguments, size, size};
  if (type == "vec" || type == "ivec" || type == "uvec" || type == "bvec") {
    return Constructor{arguments, size};
  }
  return std::nullopt;
}

bool holds_color(const ValueShape& shape) { return shape.rows >= 3 && shape.columns == 1; }

std::optional<Color> as_color(std::string_view text, const std::optional<ValueShape>& shape,
                              std::span<const Variable> variables) {
  if (text.starts_with('#')) {
    if (const auto color = read_color(text)) return color;
    throw BadValue("a colour has 3, 4, 6 or 8 hex digits");
  }
  if (std::ranges::find(variables, text, &Variable::name) != variables.end()) return std::nullopt;
  const bool wanted = shape && holds_color(*shape) && shape->elements == 1 && !shape->fitted;
  const bool is_word = std::ranges::all_of(text, [](unsigned char c) { return std::isalpha(c); });
  if (wanted && is_word && !text.empty() && !read_color(text)) {
    throw BadValue("that is neither a colour's name nor a variable");
  }
  // `336699` is a colour only where a number cannot be meant, and `100` never is.
  if (parse_number<double>(text) && (!wanted || text.size() < 6)) return std::nullopt;
  return read_color(text);
}

/// `0.5f`, as GLSL may spell a number.
std::string_view without_suffix(std::string_view text) {
  const std::string_view digits = text.substr(0, text.size() - 1);
  const bool suffixed = text.ends_with('f') || text.ends_with('F') || text.ends_with('u');
  return suffixed && parse_number<double>(digits) ? digits : text;
}

}  // namespace

Value::List Value::parse(std::string_view text, const std::optional<ValueShape>& shape,
                         std::span<const Variable> variables) {
  List list;
  text = trimmed(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (const auto color = as_color(text, shape, variables)) {
    list.is_color = true;
    for (const float channel : {color->red, color->green, color->blue, color->alpha}) {
      list.add(fmt::format("{}", channel), variables);
    }
  } else {
    for (const std::string_view part : split_list(text)) list.add(part, variables);
    list.is_color =
        list.parts.size() == 1 && std::ranges::any_of(list.parts[0].inputs(), &Variable::is_color);
  }
  list.numbers.resize(list.given);
  if (shape) fit(list, *shape);
  return list;
}

void Value::fit(List& list, const ValueShape& shape) {
  const std::size_t each = static_cast<std::size_t>(shape.rows) * shape.columns;
  list.numbers.resize(std::max(list.given, shape.count()));
  if (shape.fitted || (list.is_color && holds_color(shape))) return;
  if (list.given % each == 0 && list.given <= shape.count()) return;
  const std::string given = list.is_color ? "a colour" : std::to_string(list.given);
  if (shape.elements > 1) {
    throw BadValue(fmt::format("it takes up to {} numbers, {} for each element, not {}",
                               shape.count(), each, given));
  }
  throw BadValue(fmt::format(
      "it takes {} number{}{}, not {}{}", each, each > 1 ? "s" : "",
      holds_color(shape) ? " or a colour" : "", given,
      each == 1 && list.parts.size() == 2 ? "; a decimal takes a point, not a comma" : ""));
}

void Value::List::add(std::string_view text, std::span<const Variable> variables, int depth) {
  constexpr int deepest = 4;
  const std::optional<Constructor> type = depth < deepest ? as_constructor(text) : std::nullopt;
  if (!type) {
    given += parts.emplace_back(without_suffix(text), variables).count();
    if (given > most_numbers) throw BadValue(fmt::format("the limit is {} numbers", most_numbers));
    return;
  }
  const std::vector<std::string_view> arguments = split_list(type->arguments);
  const std::size_t before = given;
  for (const std::string_view argument : arguments) add(argument, variables, depth + 1);
  if (given > before + 1) return;
  // A lone argument fills a vector, or a matrix's diagonal.
  for (int i = 1; i < type->rows * type->columns; ++i) {
    add(type->columns == 1 || i % (type->rows + 1) == 0 ? arguments[0] : "0", variables, depth + 1);
  }
}

void Value::List::evaluate() {
  double* next = numbers.data();
  for (const Expression& part : parts) {
    part.evaluate(next);
    next += part.count();
  }
}

Value::Value(std::string_view text, const std::optional<ValueShape>& shape,
             std::span<const Variable> variables)
    : whole_(shape && shape->whole) {
  if (text.find("...") != std::string_view::npos) {
    throw BadValue("a sweep has exactly two dots, as in 0..0.5");
  }
  const std::size_t dots = text.find("..");
  from_ = parse(text.substr(0, dots), shape, variables);
  numbers_.resize(shape ? shape->count() : from_.given);
  if (dots != std::string_view::npos) {
    const ValueShape like_first = {.rows = static_cast<int>(from_.given)};
    to_ = parse(text.substr(dots + 2), shape.value_or(like_first), variables);
    // The built-in variables come first, so this is not a scene's parameter of the same name.
    const auto progress = std::ranges::find(variables, "progress", &Variable::name);
    progress_.emplace("progress", std::span(progress, 1));
  }
  sweeps_ = to_.has_value();
  bool constant = !sweeps_;
  for (const Expression& part : from_.parts) {
    for (const Variable& input : part.inputs()) {
      constant = false;
      sweeps_ = sweeps_ || input.name == "progress";
    }
  }
  evaluate();
  constant_ = constant;
}

std::span<const double> Value::evaluate() {
  if (constant_) return numbers_;
  from_.evaluate();
  std::copy_n(from_.numbers.begin(), numbers_.size(), numbers_.begin());
  if (to_ && progress_) {
    to_->evaluate();
    double progress = 0;
    progress_->evaluate(&progress);
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      numbers_[i] = std::lerp(numbers_[i], to_->numbers[i], progress);
      if (whole_) numbers_[i] = std::round(numbers_[i]);
    }
  }
  return numbers_;
}

}  // namespace whorl::render
