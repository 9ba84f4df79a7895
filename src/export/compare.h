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

/// See compare_pictures. Throws Failure.
Comparison compare_stills(const std::filesystem::path& first, const std::filesystem::path& second,
                          const CompareOptions& options);

}  // namespace whorl::exporting
