#include "render/value_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "render/expression.h"

namespace whorl::render {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
/// Each key frame may hold formulas, and each formula a parser of some 20 KB.
constexpr std::size_t most_key_frames = 1024;

int change_of_depth(char letter) { return letter == '(' ? 1 : letter == ')' ? -1 : 0; }

std::size_t find_outside_brackets(std::string_view text, std::string_view wanted) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += change_of_depth(text[at]);
    if (depth == 0 && text.substr(at).starts_with(wanted)) return at;
  }
  return nowhere;
}

/// In an expression, a colon comes only after a question mark.
bool starts_with_key_frame(std::string_view text) {
  return find_outside_brackets(text, ":") < find_outside_brackets(text, "?");
}

struct KeyTime {
  double at = 0;
  bool is_percentage = false;
};

KeyTime read_key_time(std::string_view text) {
  const bool is_percentage = text.ends_with('%');
  const bool has_unit = is_percentage || text.ends_with('s');
  const auto number = parse_number<double>(text.substr(0, text.size() - (has_unit ? 1 : 0)));
  if (!number || !std::isfinite(*number)) {
    throw BadValue(
        fmt::format("a key frame starts with seconds or a percentage, as in 1.5 or 50%, "
                    "not with '{}'",
                    excerpt(text)));
  }
  return {is_percentage ? *number / 100 : *number, is_percentage};
}

void add_key_frame(KeyFrames& frames, std::string_view text) {
  if (!starts_with_key_frame(text)) {
    throw BadValue(fmt::format("'{}' is not a key frame, which is TIME: VALUE", excerpt(text)));
  }
  const std::size_t colon = find_outside_brackets(text, ":");
  const std::string_view head = trimmed(text.substr(0, colon));
  const std::size_t space = std::min(head.find_first_of(" \t"), head.size());
  const KeyTime time = read_key_time(head.substr(0, space));
  KeyText key = {.at = time.at, .value = trimmed(text.substr(colon + 1))};
  if (space < head.size()) key.easing = read_easing(trimmed(head.substr(space)));
  if (starts_with_key_frame(key.value)) throw BadValue("key frames have semicolons between them");
  if (key.value.find(" ease-") != nowhere) {
    throw BadValue("an easing goes before the colon, as in '2 ease-out: 1'");
  }
  if (frames.keys.empty()) {
    if (key.easing) {
      throw BadValue("an easing shapes the way to its key frame, so the first one takes none");
    }
    frames.by_progress = time.is_percentage;
  } else if (frames.by_progress != time.is_percentage) {
    throw BadValue("key frames are either all in seconds or all in percent");
  } else if (key.at < frames.keys.back().at) {
    throw BadValue(fmt::format("the key frame at {} is out of order", head.substr(0, space)));
  }
  frames.keys.push_back(std::move(key));
  if (frames.keys.size() > most_key_frames) {
    throw BadValue(fmt::format("the limit is {} key frames", most_key_frames));
  }
}

}  // namespace

std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view separators) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += change_of_depth(text[at]);
    if (depth == 0 && separators.find(text[at]) != nowhere) {
      parts.push_back(trimmed(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

std::optional<Constructor> as_constructor(std::string_view text) {
  const std::size_t open = text.find('(');
  if (open == nowhere || !text.ends_with(')')) return std::nullopt;
  const std::string_view arguments = text.substr(open + 1, text.size() - open - 2);
  int depth = 0;
  for (const char letter : arguments) {
    depth += change_of_depth(letter);
    if (depth < 0) return std::nullopt;
  }
  std::string_view type = trimmed(text.substr(0, open));
  // Bare brackets may hold a whole vector, as in `(1, 0.5)`.
  if (type.empty() || type == "float" || type == "int" || type == "uint" || type == "bool") {
    return Constructor{arguments};
  }
  if (type.back() < '2' || type.back() > '4') return std::nullopt;
  const int size = type.back() - '0';
  type.remove_suffix(1);
  if (type == "mat") return Constructor{arguments, size, size};
  if (type == "vec" || type == "ivec" || type == "uvec" || type == "bvec") {
    return Constructor{arguments, size};
  }
  return std::nullopt;
}

bool is_animated(std::string_view text) {
  return starts_with_key_frame(text) || find_outside_brackets(text, "..") != nowhere;
}

KeyFrames read_key_frames(std::string_view text) {
  if (text.find("...") != nowhere) throw BadValue("a sweep has exactly two dots, as in 0..0.5");
  if (starts_with_key_frame(text)) {
    KeyFrames frames;
    for (const std::string_view key : split_outside_brackets(text, ";\n")) {
      if (!key.empty()) add_key_frame(frames, key);
    }
    return frames;
  }
  const std::size_t dots = find_outside_brackets(text, "..");
  if (dots == nowhere) return {.keys = {{.value = text}}};
  if (is_animated(text.substr(dots + 2))) {
    throw BadValue("a sweep has two ends; key frames have more, as in '0%: 0; 50%: 1; 100%: 0'");
  }
  return {.keys = {{.value = text.substr(0, dots)}, {.at = 1, .value = text.substr(dots + 2)}},
          .by_progress = true,
          .is_sweep = true};
}

}  // namespace whorl::render
