#pragma once

#include <string>

#include "whorl/diagnostic.h"

namespace whorl::cli {

/// A hint's option as the table of options spells it, such as `--set speed=VALUE`.
std::string spell_flag(const Hint& hint);

}  // namespace whorl::cli
