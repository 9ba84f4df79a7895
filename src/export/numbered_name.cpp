#include "export/numbered_name.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/file_name.h"
#include "base/text.h"

namespace whorl::exporting {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Any byte beyond ASCII counts as a part of a letter.
bool is_letter_byte(unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; }

}  // namespace

std::filesystem::path NumberedName::with(std::int64_t number) const {
  return fmt::format("{}{:0{}}{}", before, number, std::max(digits, 1), after);
}

std::vector<std::int64_t> NumberedName::existing() const {
  namespace fs = std::filesystem;
  // The number may be in a folder's name, so only that one part of the path is searched for.
  const std::size_t name_start = before.rfind('/') + 1;
  const std::string prefix = before.substr(name_start);
  const std::string suffix = after.substr(0, after.find('/'));
  std::vector<std::int64_t> numbers;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(before.substr(0, name_start) + ".", error)) {
    const std::string name = entry.path().filename().string();
    if (name.size() <= prefix.size() + suffix.size()) continue;
    const std::optional<std::int64_t> number = parse_number<std::int64_t>(
        std::string_view(name).substr(prefix.size(), name.size() - prefix.size() - suffix.size()));
    if (!number || name != NumberedName{prefix, digits, suffix}.with(*number)) continue;
    if (fs::is_regular_file(with(*number), error)) numbers.push_back(*number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

std::optional<NumberedName> numbered_name(const std::string& name) {
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t end = name.find_first_not_of(decimal_digits, at + 1);
    if (end == std::string::npos || name[end] != 'd') continue;
    const std::string width = name.substr(at + 1, end - at - 1);
    const bool counts = width.starts_with('0')
                            ? width.size() <= 3
                            : width.size() <= 1 && !is_letter_byte(name[end + 1]);
    if (counts)
      return NumberedName{name.substr(0, at), std::stoi("0" + width), name.substr(end + 1)};
  }
  return std::nullopt;
}

std::optional<int> strip_frames(const std::filesystem::path& path) {
  if (ending_of(path) != ".png") return std::nullopt;
  const std::string stem = lower_case(path.stem().string());
  const std::size_t start = stem.find_last_not_of(decimal_digits) + 1;
  if (start == stem.size() || !stem.substr(0, start).ends_with("_strip")) return std::nullopt;
  if (stem.size() - start > 4)
    throw Failure(Code::limit, "a strip is past the limit of 9999 frames");
  return std::stoi(stem.substr(start));
}

}  // namespace whorl::exporting
