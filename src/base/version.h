#pragma once

#include <string_view>

namespace whorl {

/// `MAJOR.MINOR.PATCH`, followed by a NUL.
std::string_view release_version();

}  // namespace whorl
