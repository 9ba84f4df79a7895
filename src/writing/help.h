#pragma once

#include <string>
#include <string_view>

#include "writing/symbol.h"

namespace whorl::writing {

/// GLSL's own functions, variables, types and keywords, each with a line of help.
const Symbols& glsl_symbols();

/// What a name means in this host. Empty if it means nothing there.
std::string host_help(std::string_view host, std::string_view name);

}  // namespace whorl::writing
