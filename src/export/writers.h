#pragma once

#include "export/plan.h"

namespace whorl::exporting {

/// Compiles the player, draws the plan's frames and writes them in the way that its output needs.
/// Throws Failure.
void write_output(const Plan& plan, render::Player& player);

}  // namespace whorl::exporting
