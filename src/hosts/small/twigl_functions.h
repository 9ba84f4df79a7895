#pragma once

#include <vector>

#include "hosts/reader.h"

namespace whorl::hosts {

/// The constants and functions that twigl's geekest mode declares.
std::vector<Builtin> twigl_functions();

}  // namespace whorl::hosts
