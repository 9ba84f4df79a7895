#pragma once

#include <memory>

#include "export/plan.h"

namespace whorl::exporting {

/// Lays the frames out as one picture. Unless it is a bare strip, Aseprite's JSON and Godot's
/// SpriteFrames resource go beside it. `plan` outlives the encoder. Throws Failure.
std::unique_ptr<media::Encoder> sheet_encoder(const Plan& plan);

}  // namespace whorl::exporting
