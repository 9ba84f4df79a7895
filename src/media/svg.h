#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "media/image.h"

namespace whorl::media {

/// Whether a file that starts with these bytes is an SVG drawing.
bool is_svg(std::string_view start);

/// Draws it at `scale` times the size that it states, with librsvg's `rsvg-convert` program. Files
/// and addresses that the drawing names are not opened. Throws Failure with the file's name.
Image draw_svg(std::string_view content, const std::string& name, double scale,
               const std::atomic<bool>* cancel);

}  // namespace whorl::media
