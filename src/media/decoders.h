#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "media/image.h"
#include "media/picture_tags.h"

// Each decoder takes a whole file's content, and gives the picture as a viewer shows it: upright,
// in sRGB, with straight alpha, and as floats if it has over 8 bits a channel. Each throws Failure
// with the file's name.

namespace whorl::media {

struct PictureFile {
  Reservation memory;
  std::string bytes;
};

/// The content of a file for the decoders. Throws Failure if it is past a limit.
PictureFile read_picture_file(const std::filesystem::path& file);

Image decode_png(std::string_view content, const std::string& name);
bool is_animated_png(std::string_view content);

Image decode_jpeg(std::string_view content, const std::string& name);

/// The first page.
Image decode_tiff(std::string_view content, const std::string& name);

/// The values keep their range, and no transfer curve is applied.
Image decode_exr(std::string_view content, const std::string& name);

}  // namespace whorl::media
