#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "whorl/image.h"

namespace whorl::exporting {

struct SheetCell {
  Region area;           ///< In the picture. If it is rotated, its sides are swapped there.
  Point offset;          ///< Of a trimmed cell within its frame.
  bool rotated = false;  ///< It is stored a quarter turn clockwise, as TexturePacker may do.
  int milliseconds = 0;  ///< 0 if the sheet does not say.
};

/// A named animation.
struct SheetTag {
  std::string name;
  std::vector<int> frames;  ///< In the order of playing.
  bool loops = true;
};

/// What a sprite sheet's JSON says, in Aseprite's or TexturePacker's form, as an array or a hash.
struct SheetFile {
  std::filesystem::path picture;
  Size frame;
  std::vector<SheetCell> cells;  ///< At least one.
  std::vector<SheetTag> tags;
  std::string json;
};

/// Whether the name is a JSON file's.
bool names_sheet(const std::filesystem::path& file);

/// Whether a JSON file is meant as a sheet's, however faulty it may be.
bool looks_like_sheet(const std::filesystem::path& file);

/// The picture must lie under the file's own folder or one of `allowed_folders`. It is not opened.
/// Throws Failure.
SheetFile read_sheet(const std::filesystem::path& file,
                     std::span<const std::filesystem::path> allowed_folders);

}  // namespace whorl::exporting
