#pragma once

#include <filesystem>
#include <variant>

#include "media/input.h"

// ffmpeg cannot read an animated WebP, so libwebp reads both kinds. Pictures come as decoders.h
// describes, and a Failure has the file's name.

namespace whorl::media {

/// A picture if the file has one frame, and otherwise a clip.
std::variant<Image, Clip> open_webp(const std::filesystem::path& file);

}  // namespace whorl::media
