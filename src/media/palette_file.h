#pragma once

#include <atomic>
#include <filesystem>
#include <vector>

#include "media/color_sample.h"

namespace whorl::media {

/// The different colours of a GIMP palette (.gpl), a list of hex colours (.hex) or a picture, less
/// any that are wholly transparent. Throws Failure if there are none, or more than a palette holds.
std::vector<Rgb> read_palette(const std::filesystem::path& file, const std::atomic<bool>* cancel);

}  // namespace whorl::media
