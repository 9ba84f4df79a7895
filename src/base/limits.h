#pragma once

#include <cstdint>
#include <string_view>

#include "whorl/diagnostic.h"

namespace whorl {

constexpr int most_passes = 128;
constexpr int longest_side = 32768;
constexpr std::int64_t most_pixels = std::int64_t{1} << 28;

/// Throws Failure if a picture or buffer of this size is empty or past a limit. `what` names it.
void check_picture_size(double width, double height, std::string_view what,
                        const std::optional<SourceLocation>& location = {});

/// Throws Failure past `most_passes`.
void check_pass_count(std::size_t passes, const std::optional<SourceLocation>& location = {});

}  // namespace whorl
