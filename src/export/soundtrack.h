#pragma once

#include "export/plan.h"
#include "media/soundtrack.h"
#include "render/player.h"

// Both start at the plan's first frame, and `player` outlives their results.

namespace whorl::exporting {

/// The sound pass. It may be drawn while the player draws pictures.
media::DrawSound drawn_sound(const Plan& plan, render::Player& player);

/// What a video holds beside its pictures. Its sound is RenderOptions::audio, or else the mix of
/// the sound pass, the user's clips and any music that the shader listens to. Notes what is left
/// out.
media::Soundtrack soundtrack_of(const Plan& plan, render::Player& player);

}  // namespace whorl::exporting
