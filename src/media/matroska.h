#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "media/bytes.h"
#include "media/sound_reader.h"
#include "media/yuv.h"

// Frames and sound reach ffmpeg uncompressed, in just enough of the Matroska format (RFC 9559) to
// give each its own time. Bare frames can only come at a steady rate, and on separate pipes ffmpeg
// could wait for one while Whorl waits to write the other.

namespace whorl::media {

/// ffmpeg's reader takes no larger block.
constexpr std::size_t most_matroska_block_bytes = (256 << 20) - 64;

/// Track 1 has the pictures, as `planes` or else as RGBA bytes. The sounds follow, as floats.
Bytes matroska_header(Size size, const std::optional<Planes>& planes, double fps,
                      std::span<const SoundFormat> sounds);

/// What goes before the data of one frame, or of a run of samples.
Bytes matroska_block_header(int track, double seconds, std::size_t data_bytes);

}  // namespace whorl::media
