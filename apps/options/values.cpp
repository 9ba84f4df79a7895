#include "values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

#include "command.h"

namespace whorl::cli {
namespace {

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

template <typename T>
T read(std::string_view text, std::string_view expected) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc::result_out_of_range) {
    throw UsageError(fmt::format("past the limit of {}", std::numeric_limits<T>::max()));
  }
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) {
    throw UsageError(fmt::format("expected {}", expected));
  }
  return value;
}

}  // namespace

double read_number(std::string_view text) { return read<double>(text, "a number, such as 2.5"); }
std::int64_t read_count(std::string_view text) {
  return read<std::int64_t>(text, "a whole number");
}
int read_int(std::string_view text) { return read<int>(text, "a whole number"); }

std::int64_t read_bytes(std::string_view text) {
  std::string lower(trimmed(text));
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  if (lower.ends_with('b')) lower.pop_back();
  const bool binary = lower.ends_with("ki") || lower.ends_with("mi") || lower.ends_with("gi");
  if (binary) lower.pop_back();
  const std::size_t power = lower.empty() ? 0 : std::string_view("kmg").find(lower.back()) + 1;
  if (power > 0) lower.pop_back();
  const double bytes = read<double>(lower, "a size, such as 500000, 256kB or 1.5MB") *
                       std::pow(binary ? 1024 : 1000, power);
  constexpr double most_bytes = 1e18;
  return std::llround(std::clamp(bytes, -most_bytes, most_bytes));
}

double read_rate(std::string_view text) {
  constexpr std::string_view expected = "a rate, such as 25 or 30000/1001";
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return read<double>(text, expected);
  const auto divisor = read<double>(text.substr(slash + 1), expected);
  if (divisor == 0) throw UsageError(fmt::format("expected {}", expected));
  return read<double>(text.substr(0, slash), expected) / divisor;
}

std::vector<int> read_ints(std::string_view text, std::string_view form, char separator) {
  const std::string expected = fmt::format("{}, in whole numbers", form);
  std::vector<int> numbers;
  for (auto left = std::ranges::count(form, separator); left > 0; --left) {
    const std::size_t end = std::min(text.find(separator), text.size());
    numbers.push_back(read<int>(text.substr(0, end), expected));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  numbers.push_back(read<int>(text, expected));
  return numbers;
}

Size read_size(std::string_view text) {
  std::string plain(text);
  std::ranges::replace(plain, 'X', 'x');
  const std::vector<int> sides = read_ints(plain, "WIDTHxHEIGHT", 'x');
  if (sides[0] < 1 || sides[1] < 1) throw UsageError("each side must be at least 1");
  return {sides[0], sides[1]};
}

Point read_point(std::string_view text) {
  const std::vector<int> numbers = read_ints(text, "X,Y");
  return {numbers[0], numbers[1]};
}

Color read_color(std::string_view text) {
  if (const std::optional<Color> color = parse_color(text)) return *color;
  throw UsageError("expected a colour's name, or hex digits such as 1e90ff");
}

std::pair<std::string, std::string> read_assignment(const std::string& text,
                                                    std::string_view form) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
    throw UsageError(fmt::format("expected {}", form));
  }
  return {std::string(trimmed(std::string_view(text).substr(0, equals))), text.substr(equals + 1)};
}

std::string read_choice(const std::string& text, const std::vector<std::string>& choices) {
  if (!std::ranges::contains(choices, text)) throw UsageError("expected one of " + joined(choices));
  return text;
}

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

}  // namespace whorl::cli
