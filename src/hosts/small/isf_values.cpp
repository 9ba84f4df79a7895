#include "hosts/small/isf_values.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace whorl::hosts {

bool is_true(const Json& object, std::string_view key) {
  return number_of(member(object, key)).value_or(0) != 0 ||
         number_of(member(object, lower_case(key))).value_or(0) != 0;
}

std::string size_expression(const Json& value, const std::string& otherwise) {
  const std::string theirs = text_of(value);
  std::string text;
  for (std::string_view rest = theirs; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with("$WIDTH")) {
      text += "canvas_width";
      rest.remove_prefix(5);
    } else if (rest.starts_with("$HEIGHT")) {
      text += "canvas_height";
      rest.remove_prefix(6);
    } else if (rest[0] != '$') {
      text += rest[0];
    }
  }
  return trimmed(text).empty() ? otherwise : text;
}

std::string vector_default(const Json& value, std::vector<double> numbers) {
  std::string text;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i < elements(value).size()) numbers[i] = number_of(value[i]).value_or(numbers[i]);
    text += fmt::format("{}{}", i > 0 ? ", " : "", numbers[i]);
  }
  return text;
}

std::string float_default(const Json& input, const Parameter& parameter) {
  const bool ranged = parameter.minimum && parameter.maximum;
  const auto [low, high] =
      std::minmax({ranged ? *parameter.minimum : 0, ranged ? *parameter.maximum : 1});
  const double value = number_of(member(input, "DEFAULT")).value_or((low + high) / 2);
  return fmt::format("{}", ranged ? std::clamp(value, low, high) : value);
}

std::string menu_default(const Json& input, Parameter& parameter) {
  const Json::array_t& values = elements(member(input, "VALUES"));
  const Json::array_t& labels = elements(member(input, "LABELS"));
  const auto whole = [](double value) { return static_cast<int>(std::clamp(value, -2e9, 2e9)); };
  for (std::size_t i = 0; i < values.size(); ++i) {
    parameter.choices.emplace_back(text_of(i < labels.size() ? labels[i] : values[i]),
                                   whole(number_of(values[i]).value_or(0)));
  }
  const double first = values.empty() ? parameter.minimum.value_or(0) : parameter.choices[0].second;
  return std::to_string(whole(number_of(member(input, "DEFAULT")).value_or(first)));
}

}  // namespace whorl::hosts
