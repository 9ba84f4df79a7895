#pragma once

#include <string>
#include <string_view>

#include "whorl/result.h"

// How Whorl reads and shows a user's text, for programs that should do the same.

namespace [[gnu::visibility("default")]] whorl {

/// Replaces the characters that a terminal would obey, apart from those in `kept`. Tabs and line
/// endings become spaces, and the others `?`.
std::string printable(std::string_view text, std::string_view kept = "");

/// The start of a file without its byte-order mark. It fails, with `name`, for UTF-16.
Result<std::string_view> utf8_text(std::string_view bytes, const std::string& name);

}  // namespace whorl
