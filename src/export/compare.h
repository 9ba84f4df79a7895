#pragma once

#include <filesystem>

#include "media/image.h"
#include "whorl/compare.h"

namespace whorl::exporting {

Comparison compare_images(const media::Image& one, const media::Image& other, double tolerance);

/// Writes a PNG of `one`, faded, with the pixels that differ in red. Both have the same size.
/// Throws Failure.
void write_difference(const media::Image& one, const media::Image& other, double tolerance,
                      const std::filesystem::path& path);

}  // namespace whorl::exporting
