#pragma once

#include <memory>

#include "export/plan.h"

namespace whorl::exporting {

/// Throws Failure for a scale or palette that no input could make right. Touches no file.
void check_pixel_art(const ExportOptions& options, const Output& output);

/// Adds the scale, the hard alpha and a palette file's colours to the plan's exposure. Throws
/// Failure.
void plan_pixel_art(Plan& plan);

/// The plan's palette, which may be null. Where the options give only a number of colours, it draws
/// frames from across the whole animation with the compiled `player` to choose them, so that every
/// shard and region gets the same. Throws Failure.
std::shared_ptr<const media::Palette> settle_palette(const Plan& plan, render::Player& player);

}  // namespace whorl::exporting
