#pragma once

#include <cstdint>
#include <optional>

#include "media/bytes.h"
#include "media/image.h"

// The pixel data of a PNG: rows, each predicted from its neighbours, then deflated.

namespace whorl::media {

/// The numbers are those in the file.
enum class PngFilter : std::uint8_t { none = 0, sub = 1, up = 2, paeth = 4 };

/// Part of a picture. Bytes are stored with 8 bits a channel, and floats with 16.
struct PngRows {
  const Image& image;
  Region area;
  bool alpha = true;
};

struct PngMethod {
  PngFilter filter = PngFilter::paeth;
  int level = 6;  ///< libdeflate's, from 1 to 12, or `runs_only`.

  /// The level for `append_run_block`.
  static constexpr int runs_only = 0;
};

/// Tries each filter on a few rows. `quality`, from 1 to 100, is how hard to work for a small file.
PngMethod choose_png_method(const PngRows& rows, std::optional<int> quality);

/// Part of a zlib stream: Deflate blocks that end on a whole byte and leave the stream open.
struct PngPiece {
  Bytes blocks;
  std::uint32_t checksum = 1;  ///< Adler-32, of the bytes before deflation.
  std::int64_t length = 0;     ///< The number of those bytes.
};

/// The first row does not refer to any row above it.
PngPiece compress_png_piece(const PngRows& rows, PngMethod method);

/// What comes before a zlib stream's pieces, and what comes after them.
Bytes zlib_start();
Bytes zlib_end(std::uint32_t checksum);

/// A whole zlib stream.
Bytes compress_png_rows(const PngRows& rows, std::optional<int> quality);

}  // namespace whorl::media
