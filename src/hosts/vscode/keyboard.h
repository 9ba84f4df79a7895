#pragma once

#include <vector>

#include "hosts/reader.h"

namespace whorl::hosts {

/// What `#iKeyboard` declares: the sampler, the functions that read it, and the keys' codes.
std::vector<Builtin> keyboard_builtins();

}  // namespace whorl::hosts
