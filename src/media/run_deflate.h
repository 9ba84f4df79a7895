#pragma once

#include <cstdint>
#include <span>

#include "media/bytes.h"

namespace whorl::media {

/// Appends a Deflate block that codes only single bytes and runs of one byte. It ends on a whole
/// byte and leaves the stream open. `plain` is not empty, and under 4 GB.
///
/// Once a smooth picture's rows are filtered, there is little else to find in them. This then gives
/// a smaller file than libdeflate's quickest levels, several times as fast. zlib's Z_RLE does the
/// same job, but no faster than libdeflate.
void append_run_block(Bytes& out, std::span<const std::uint8_t> plain);

}  // namespace whorl::media
