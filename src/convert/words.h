#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace whorl::convert {

/// `words` has a space or a line break between each word and the next.
bool is_listed(std::string_view word, std::string_view words);

std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement);

/// Letters, digits and single underscores, with a letter first: a name in every language here.
std::string identifier_from(std::string_view text);

/// The user's text as one line of valid UTF-8 that cannot end or continue a comment or a string
/// block in any file that the converter writes.
std::string comment_text(std::string_view text);

/// In double quotes, as Lua, JavaScript, GDScript, GML, C# and TOML all read it.
std::string in_quotes(std::string_view text);

}  // namespace whorl::convert
