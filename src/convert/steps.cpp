#include "convert/steps.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace whorl::convert {

std::string opening_comment(std::string_view text) {
  if (text.starts_with('<')) {
    const std::size_t start = std::min(text.find("<!--\n"), text.size());
    const std::string_view comment = text.substr(start, text.find("-->", start) - start);
    return std::string(trimmed(comment.substr(comment.find('\n') + 1)));
  }
  constexpr std::array<std::string_view, 3> markers = {"//", "--", "#"};
  std::string comment;
  for (std::string_view line : split_lines(text)) {
    const auto* const marker =
        std::ranges::find_if(markers, [&](std::string_view one) { return line.starts_with(one); });
    if (marker == markers.end()) break;
    line.remove_prefix(marker->size());
    (comment += line.substr(line.starts_with(' ') ? 1 : 0)) += '\n';
  }
  return std::string(trimmed(comment));
}

}  // namespace whorl::convert
