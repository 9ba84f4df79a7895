#pragma once

#include "export/plan.h"

namespace whorl::exporting {

/// Warns if the export is one period of the input's declared loop, and its values keep the picture
/// from coming back to where it began. It draws up to three frames with the compiled `player`.
void check_loop(const Plan& plan, const render::Player& player);

}  // namespace whorl::exporting
