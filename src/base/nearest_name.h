#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace whorl {

/// The one of `names` that `typed` is most likely a slip for, if any is close.
std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> names);

/// The end of a message about an unknown name: "; did you mean 'x'?", or else a list of the
/// choices, or nothing where there are none.
std::string suggestion(std::string_view typed, std::span<const std::string> names);

}  // namespace whorl
