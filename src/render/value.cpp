#include "render/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/color.h"
#include "base/text.h"
#include "render/moment.h"
#include "render/value_text.h"

namespace whorl::render {
namespace {

constexpr std::size_t most_numbers = 1 << 16;
/// Brackets nested deeper than this are left to the expression's parser.
constexpr int deepest_constructor = 4;

bool holds_color(const ValueShape& shape) { return shape.rows >= 3 && shape.columns == 1; }

std::optional<Color> as_color(std::string_view text, const std::optional<ValueShape>& shape,
                              std::span<const Variable> variables) {
  if (text.starts_with('#')) {
    if (const auto color = read_color(text)) return color;
    throw BadValue("a colour has 3, 4, 6 or 8 hex digits");
  }
  if (std::ranges::contains(variables, text, &Variable::name)) return std::nullopt;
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

/// Pads the numbers that were given, so that there are at least as many as the shape takes.
void fit(std::vector<double>& numbers, bool is_color, const ValueShape& shape) {
  if (shape.is_color && numbers.size() == 3) numbers.push_back(1);
  const std::size_t given = numbers.size();
  const std::size_t each = static_cast<std::size_t>(shape.rows) * shape.columns;
  numbers.resize(std::max(given, shape.count()));
  if (shape.fitted || (is_color && holds_color(shape))) return;
  if (given > 0 && given % each == 0 && given <= shape.count()) return;
  const std::string instead = is_color ? "a colour" : std::to_string(given);
  if (shape.elements > 1) {
    throw BadValue(fmt::format("it takes up to {} numbers, {} for each element, not {}",
                               shape.count(), each, instead));
  }
  throw BadValue(
      fmt::format("it takes {} number{}{}, not {}{}", each, each > 1 ? "s" : "",
                  holds_color(shape) ? " or a colour" : "", instead,
                  each == 1 && given == 2 ? "; a decimal takes a point, not a comma" : ""));
}

}  // namespace

Value::List Value::parse(std::string_view text, const std::optional<ValueShape>& shape,
                         std::span<const Variable> variables, int depth) {
  List list;
  text = trimmed(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (const auto color = as_color(text, shape, variables)) {
    list.is_color = true;
    for (const float channel : {color->red, color->green, color->blue, color->alpha}) {
      list.add(fmt::format("{}", channel), variables, depth);
    }
  } else {
    for (const std::string_view part : split_outside_brackets(text, ",")) {
      list.add(part, variables, depth);
    }
    const auto* only = list.parts.size() == 1 ? std::get_if<Expression>(&list.parts[0]) : nullptr;
    list.is_color = only != nullptr && std::ranges::any_of(only->inputs(), &Variable::is_color);
  }
  list.numbers.resize(list.given);
  if (shape) fit(list.numbers, list.is_color, *shape);
  return list;
}

void Value::List::add(std::string_view text, std::span<const Variable> variables, int depth) {
  const auto type = depth < deepest_constructor ? as_constructor(text) : std::nullopt;
  if (!type) {
    given += std::get<Expression>(parts.emplace_back(Expression(without_suffix(text), variables)))
                 .count();
    if (given > most_numbers) throw BadValue(fmt::format("the limit is {} numbers", most_numbers));
    return;
  }
  if (text.starts_with('(') && is_animated(type->arguments)) {
    auto inner = std::make_unique<Value>(Value(type->arguments, {}, variables, depth + 1));
    given += inner->count();
    parts.emplace_back(std::move(inner));
    return;
  }
  const std::vector<std::string_view> arguments = split_outside_brackets(type->arguments, ",");
  const std::size_t before = given;
  for (const std::string_view argument : arguments) add(argument, variables, depth + 1);
  if (given > before + 1) return;
  // A lone argument fills a vector, or a matrix's diagonal.
  for (int i = 1; i < type->rows * type->columns; ++i) {
    add(type->columns == 1 || i % (type->rows + 1) == 0 ? arguments[0] : "0", variables, depth + 1);
  }
}

std::span<const double> Value::List::evaluate() {
  double* next = numbers.data();
  for (const Part& part : parts) {
    if (const auto* expression = std::get_if<Expression>(&part)) {
      expression->evaluate(next);
      next += expression->count();
    } else {
      next = std::ranges::copy(std::get<std::unique_ptr<Value>>(part)->evaluate(), next).out;
    }
  }
  return numbers;
}

Value::Value(std::span<const double> numbers, const ValueShape& shape)
    : numbers_(numbers.begin(), numbers.end()), constant_(true) {
  fit(numbers_, false, shape);
  numbers_.resize(shape.count());
}

Value::Value(std::string_view text, const std::optional<ValueShape>& shape,
             std::span<const Variable> variables, int depth)
    : whole_(shape && shape->whole) {
  KeyFrames frames = read_key_frames(text);
  std::optional<ValueShape> wanted = shape;
  bool constant = frames.keys.size() == 1;
  for (KeyText& key : frames.keys) {
    keys_.push_back({key.at, std::move(key.easing), parse(key.value, wanted, variables, depth)});
    const List& list = keys_.back().list;
    if (!wanted) wanted = {.rows = static_cast<int>(list.given), .is_color = list.is_color};
    numbers_.resize(wanted->count());
    constant = note_inputs(list) && constant;
  }
  if (keys_.size() > 1) {
    // The built-in variables come first, so this is not a scene's parameter of the same name.
    const auto clock =
        std::ranges::find(variables, frames.by_progress ? "progress" : "time", &Variable::name);
    clock_ = clock->numbers.data();
    dependence_ |= clock->dependence;
    is_sweep_ = frames.is_sweep;
    animated_ = true;
  }
  evaluate();
  constant_ = constant;
}

bool Value::note_inputs(const List& list) {
  bool constant = true;
  std::size_t first = 0;
  for (const Part& part : list.parts) {
    if (first >= count()) break;
    if (const auto* expression = std::get_if<Expression>(&part)) {
      for (const Variable& input : expression->inputs()) dependence_ |= input.dependence;
      constant = constant && expression->inputs().empty();
      first += expression->count();
    } else {
      const Value& inner = *std::get<std::unique_ptr<Value>>(part);
      dependence_ |= inner.dependence();
      constant = false;
      animated_ = true;
      first += inner.count();
    }
  }
  return constant;
}

void Value::interpolate(Key& from, Key& to) {
  double share = (*clock_ - from.at) / (to.at - from.at);
  if (to.easing) share = to.easing(share);
  const std::span<const double> before = from.list.evaluate();
  const std::span<const double> after = to.list.evaluate();
  for (std::size_t i = 0; i < count(); ++i) numbers_[i] = std::lerp(before[i], after[i], share);
}

std::span<const double> Value::evaluate() {
  if (constant_) return numbers_;
  const auto next = clock_ == nullptr
                        ? keys_.end()
                        : std::ranges::upper_bound(keys_, *clock_ + time_tolerance, {}, &Key::at);
  Key& last = next == keys_.begin() ? *next : *(next - 1);
  if (is_sweep_) {
    interpolate(keys_[0], keys_[1]);
  } else if (next != keys_.end() && *clock_ > last.at) {
    interpolate(last, *next);
  } else {
    std::copy_n(last.list.evaluate().begin(), count(), numbers_.begin());
  }
  if (whole_ && animated_) {
    for (double& number : numbers_) number = std::round(number);
  }
  return numbers_;
}

}  // namespace whorl::render
