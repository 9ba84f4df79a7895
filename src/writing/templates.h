#pragma once

#include <vector>

#include "whorl/templates.h"

namespace whorl::writing {

/// Of those with one ending, the first is what a new file with that ending gets.
std::vector<Template> all_templates();

}  // namespace whorl::writing
