#include "base/nearest_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

namespace whorl {
namespace {

constexpr std::size_t longest_compared = 64;
constexpr std::size_t most_listed = 20;

std::string folded(std::string_view name) {
  std::string result(name.substr(0, longest_compared));
  std::ranges::transform(result, result.begin(), [](unsigned char c) { return std::tolower(c); });
  return result;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::optional<std::string> nearest_name(std::string_view typed,
                                        std::span<const std::string> names) {
  const std::string slip = folded(typed);
  std::optional<std::string> nearest;
  std::size_t least = longest_compared;
  for (const std::string& name : names) {
    const std::string candidate = folded(name);
    const std::size_t distance = edit_distance(slip, candidate);
    const bool close = distance <= std::max(slip.size(), candidate.size()) / 3 ||
                       (slip.size() > 2 && candidate.contains(slip));
    if (close && distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string> names) {
  if (const auto nearest = nearest_name(typed, names)) {
    return fmt::format("; did you mean '{}'?", *nearest);
  }
  if (names.empty()) return "";
  const auto listed = names.first(std::min(names.size(), most_listed));
  return fmt::format("; the choices are: {}{}", fmt::join(listed, ", "),
                     listed.size() < names.size() ? ", ..." : "");
}

}  // namespace whorl
