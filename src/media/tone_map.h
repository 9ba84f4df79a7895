#pragma once

#include "media/clip.h"
#include "media/image.h"

// Shaders expect the colours of an ordinary screen: BT.709's primaries, with white at 1. Many
// builds of ffmpeg lack the filter that converts to them, so it is done here.

namespace whorl::media {

/// Whether the video has a high dynamic range (PQ or HLG) or a wide gamut (BT.2020 or Display P3).
bool needs_tone_map(const VideoCoding& coding);

/// Converts a float picture of such a video, whose channels are from 0 to 1.
void tone_map(const VideoCoding& coding, Image& image);

}  // namespace whorl::media
