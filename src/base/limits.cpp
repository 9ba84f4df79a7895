#include "base/limits.h"

#include <fmt/core.h>

#include "base/error.h"

namespace whorl {

void check_picture_size(double width, double height, std::string_view what,
                        const std::optional<SourceLocation>& location) {
  if (width < 1 || height < 1) {
    throw Failure(Code::invalid_option,
                  fmt::format("{} is {}x{}, which has no pixels", what, width, height), location);
  }
  if (width > longest_side || height > longest_side || width * height > most_pixels) {
    throw Failure(Code::limit,
                  fmt::format("{} is {}x{}; the limit is {} pixels a side and {} in all", what,
                              width, height, longest_side, most_pixels),
                  location);
  }
}

void check_pass_count(std::size_t passes, const std::optional<SourceLocation>& location) {
  if (passes > most_passes) {
    throw Failure(Code::limit,
                  fmt::format("there are too many passes; the limit is {}", most_passes), location);
  }
}

}  // namespace whorl
