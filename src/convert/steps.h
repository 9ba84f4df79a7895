#pragma once

#include <string>
#include <string_view>

namespace whorl::convert {

/// The comment at the top of a script, a shader or a page, without its markers. In a port's
/// instructions, it gives the steps for using the result.
std::string opening_comment(std::string_view text);

}  // namespace whorl::convert
