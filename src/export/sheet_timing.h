#pragma once

#include "export/plan.h"

namespace whorl::exporting {

/// Settles which frames a sheet holds. A sheet of an animation that is filtered has that one's own
/// frames. Otherwise, unless their number is given, it has as many as a video would, or as fit in a
/// texture. Plan::source_sheet is dropped if the frames are not its cells. Throws Failure.
Timetable plan_sheet_timetable(Plan& plan);

}  // namespace whorl::exporting
