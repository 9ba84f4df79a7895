#pragma once

#include <vector>

#include "export/output.h"
#include "export/timetable.h"
#include "render/player.h"

// What an export takes from the user's videos, where no option says otherwise.

namespace whorl::exporting {

/// The user's clips whose pictures are shown.
std::vector<const render::BoundClip*> seen_clips(const render::Facts& facts);

/// If a clip's pictures come unevenly, gives each of them a frame at its own time, for `seconds` or
/// for Timing::frames, and returns true. Throws Failure.
bool follow_uneven_clips(const Timing& timing, const Output& output, const render::Facts& facts,
                         double seconds, const Monitor& monitor, Timetable& timetable);

/// Gives a video the finest depth and chroma that a clip has, as far as its codec can hold them.
void keep_color_detail(const render::Facts& facts, const Monitor& monitor, EncoderOptions& encoder,
                       Output& output);

}  // namespace whorl::exporting
