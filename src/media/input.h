#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <variant>

#include "media/clip.h"
#include "media/image.h"

namespace whorl::media {

/// Recognises a file by its content. A still is decoded at once: upright, and as floats if it has
/// over 8 bits a channel. PNG and JPEG need no ffmpeg. Throws Failure with the file's name.
std::variant<Image, Clip> open_input(const std::filesystem::path& file,
                                     const std::atomic<bool>* cancel = nullptr,
                                     double svg_scale = 1);

/// As open_input, but a clip is a failure.
Image load_image(const std::filesystem::path& file, const std::atomic<bool>* cancel = nullptr);

}  // namespace whorl::media
