#pragma once

#include <filesystem>
#include <string>

#include "export/sheet_file.h"
#include "export/sheet_layout.h"
#include "media/encoder.h"

// The files that describe a sheet to an engine. `source`, which may be null, is the sheet that was
// filtered, and has as many frames.

namespace whorl::exporting {

/// Aseprite's JSON. Frames are called "0", "1" and so on, as Phaser needs. From a source it keeps
/// the frames' names, the tags, the slices and whatever else it does not know.
std::string aseprite_json(const SheetLayout& layout, const media::Stream& stream,
                          const SheetFile* source);
bool is_whorls_json(const std::filesystem::path& file);

/// Godot 4's SpriteFrames resource, with the animation "default" and one for each of the source's
/// tags.
std::string godot_sprite_frames(const SheetLayout& layout, const media::Stream& stream,
                                const SheetFile* source);
/// Godot drops Whorl's mark when it saves the resource, which is then the user's.
bool is_whorls_resource(const std::filesystem::path& file);

}  // namespace whorl::exporting
