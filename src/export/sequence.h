#pragma once

#include "export/plan.h"

namespace whorl::exporting {

/// Writes a numbered file for each frame. Throws Failure.
void write_sequence(const Plan& plan, render::Player& player);

}  // namespace whorl::exporting
