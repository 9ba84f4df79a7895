#include "media/png_rows.h"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

#include "media/color_sample.h"
#include "media/pixels.h"
#include "media/run_deflate.h"
#include "media/vectorised.h"

namespace whorl::media {
namespace {

int stored_pixel_bytes(const PngRows& rows) {
  return (rows.alpha ? 4 : 3) * (rows.image.format() == PixelFormat::rgba8 ? 1 : 2);
}

WHORL_VECTORISED void drop_alpha(const std::uint8_t* __restrict from, int count,
                                 std::uint8_t* __restrict to) {
  for (int i = 0; i < count; ++i) {
    for (int c = 0; c < 3; ++c) to[3 * i + c] = from[4 * i + c];
  }
}

void pack_row(const PngRows& rows, int y, std::uint8_t* to) {
  const int width = rows.area.size.width;
  if (rows.image.format() == PixelFormat::rgba32f) {
    const float* from = rows.image.row<float>(y) + 4 * rows.area.origin.x;
    const int channels = rows.alpha ? 4 : 3;
    for (int x = 0; x < width; ++x)
      to_big_endian_words(from + 4 * x, channels, to + 2 * channels * x);
  } else if (rows.alpha) {
    std::copy_n(rows.image.row(y) + 4 * rows.area.origin.x, 4 * width, to);
  } else {
    drop_alpha(rows.image.row(y) + 4 * rows.area.origin.x, width, to);
  }
}

inline std::int16_t paeth(std::int16_t left, std::int16_t up, std::int16_t corner) {
  const auto magnitude = [](std::int16_t value) { return std::max<std::int16_t>(value, -value); };
  const std::int16_t to_left = magnitude(up - corner);
  const std::int16_t to_up = magnitude(left - corner);
  const std::int16_t to_corner = magnitude(left + up - 2 * corner);
  const std::int16_t other = to_up <= to_corner ? up : corner;
  return to_left <= std::min(to_up, to_corner) ? left : other;
}

/// A pixel of zeros lies before `row` and before `above`.
WHORL_VECTORISED void filter_row(PngFilter filter, const std::uint8_t* row,
                                 const std::uint8_t* above, int count, int pixel,
                                 std::uint8_t* __restrict out) {
  const std::uint8_t* left = row - pixel;
  const std::uint8_t* corner = above - pixel;
  if (filter == PngFilter::none) {
    std::memcpy(out, row, count);
  } else if (filter == PngFilter::paeth) {
    for (int i = 0; i < count; ++i) out[i] = row[i] - paeth(left[i], above[i], corner[i]);
  } else {
    const std::uint8_t* guess = filter == PngFilter::sub ? left : above;
    for (int i = 0; i < count; ++i) out[i] = row[i] - guess[i];
  }
}

/// Rows as they are before deflation.
class FilteredRows {
 public:
  /// The first row does not refer to any row above it.
  FilteredRows(const PngRows& rows, PngFilter filter)
      : row_bytes_(1 + static_cast<std::size_t>(rows.area.size.width) * stored_pixel_bytes(rows)),
        size_(rows.area.size.height * row_bytes_),
        memory_(std::make_unique_for_overwrite<std::uint8_t[]>(size_)) {
    const int pixel = stored_pixel_bytes(rows);
    const int length = rows.area.size.width * pixel;
    Bytes row(pixel + length);
    Bytes above(pixel + length);
    std::uint8_t* to = memory_.get();
    for (int y = 0; y < rows.area.size.height; ++y, to += row_bytes_) {
      const PngFilter used = y == 0 && filter != PngFilter::none ? PngFilter::sub : filter;
      pack_row(rows, rows.area.origin.y + y, &row[pixel]);
      *to = static_cast<std::uint8_t>(used);
      filter_row(used, &row[pixel], &above[pixel], length, pixel, to + 1);
      row.swap(above);
    }
  }

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {memory_.get(), size_}; }
  [[nodiscard]] std::size_t row_bytes() const { return row_bytes_; }

 private:
  std::size_t row_bytes_;
  std::size_t size_;
  std::unique_ptr<std::uint8_t[]> memory_;
};

PngRows band_of(const PngRows& rows, int top, int height) {
  const auto [origin, size] = rows.area;
  return {rows.image, {{origin.x, origin.y + top}, {size.width, height}}, rows.alpha};
}

/// A whole zlib stream.
Bytes deflate_whole(std::span<const std::uint8_t> plain, int level) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> state(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!state) throw std::bad_alloc();
  // Most of the worst case is never touched, so it is not cleared.
  const std::size_t bound = libdeflate_zlib_compress_bound(state.get(), plain.size());
  const auto packed = std::make_unique_for_overwrite<std::uint8_t[]>(bound);
  const std::size_t length =
      libdeflate_zlib_compress(state.get(), plain.data(), plain.size(), packed.get(), bound);
  return {packed.get(), packed.get() + length};
}

/// Deflate blocks that end on a whole byte and leave the stream open, which libdeflate cannot make.
Bytes deflate_piece(std::span<const std::uint8_t> plain, int level) {
  z_stream stream{};
  if (deflateInit2(&stream, std::min(level, 9), Z_DEFLATED, -15, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
  constexpr int flush_marker_bytes = 16;
  Bytes packed(deflateBound(&stream, plain.size()) + flush_marker_bytes);
  stream.next_in = const_cast<std::uint8_t*>(plain.data());
  stream.avail_in = plain.size();
  stream.next_out = packed.data();
  stream.avail_out = packed.size();
  deflate(&stream, Z_SYNC_FLUSH);
  packed.resize(stream.total_out);
  return packed;
}

double deflated_size(std::span<const std::uint8_t> plain, int level) {
  if (level != PngMethod::runs_only) return static_cast<double>(deflate_whole(plain, level).size());
  Bytes block;
  append_run_block(block, plain);
  return static_cast<double>(block.size());
}

/// The size of a few bands of rows from down the picture. The first rows of each band do not count,
/// because they have nothing to copy from, as they would in the whole.
double trial_size(const PngRows& rows, PngMethod method) {
  constexpr int bands = 4;
  constexpr int warming_rows = 3;
  constexpr int band_rows = 8;
  const int height = rows.area.size.height;
  if (height <= bands * band_rows)
    return deflated_size(FilteredRows(rows, method.filter).bytes(), method.level);
  Bytes whole;
  Bytes warming;
  for (int band = 0; band < bands; ++band) {
    const int top = (height - band_rows) * (2 * band + 1) / (2 * bands);
    const FilteredRows filtered(band_of(rows, top, band_rows), method.filter);
    append(whole, filtered.bytes());
    append(warming, filtered.bytes().first(filtered.row_bytes() * warming_rows));
  }
  return deflated_size(whole, method.level) - deflated_size(warming, method.level);
}

/// At worst the rows are held filtered, compressed, and as a copy of that.
Reservation reserve_for_compressing(const PngRows& rows) {
  const auto [width, height] = rows.area.size;
  return {std::int64_t{3} * width * height * stored_pixel_bytes(rows), "compressing a PNG"};
}

/// Enough for a block's table of codes to cost little, and few enough to stay in the cache.
constexpr int bytes_in_run_block = 400 << 10;

}  // namespace

PngMethod choose_png_method(const PngRows& rows, std::optional<int> quality) {
  // Smooth and noisy pictures gain nearly everything from a filter, and searching them hard is
  // slow. Pictures with few colours do better unfiltered, but only with a thorough search.
  constexpr int quick = 2;
  constexpr int thorough = 7;
  // In a tiny picture there is little time to save, and the table of codes would count.
  constexpr int least_bytes_for_runs = 48 << 10;
  const auto [width, height] = rows.area.size;
  const std::int64_t bytes = std::int64_t{width} * height * stored_pixel_bytes(rows);
  const bool large = bytes >= bytes_in_run_block;
  // For a thumbnail the trials take as long as the compression, so it gets only the quick ones.
  // Over 200 Shadertoys at 256x256, that saves two fifths of the time and adds 4% to the size.
  const bool is_thumbnail = !quality && !large && bytes >= least_bytes_for_runs &&
                            rows.image.format() == PixelFormat::rgba8 && !count_colors(rows.image);
  // One level less saves an eighth of the time, and adds little to the size of an opaque frame.
  const int search = large && !rows.alpha ? thorough - 1 : thorough;
  PngMethod method{PngFilter::none, is_thumbnail ? quick : search};
  double best = trial_size(rows, method);
  const auto wins = [&](PngMethod other) {
    const double size = trial_size(rows, other);
    if (size >= best) return false;
    best = size;
    method = other;
    return true;
  };
  wins({PngFilter::up, quick});
  if (is_thumbnail) {
    // Runs are twice as quick as a search, which is worth a tenth of the size.
    best *= 1.1;
    wins({PngFilter::paeth, PngMethod::runs_only});
    return method;
  }
  if (large && !quality) {
    wins({PngFilter::paeth, PngMethod::runs_only});
    // The other filters are only worth trying where filtering and searching both pay.
    if (method.level != quick) return method;
  }
  wins({PngFilter::sub, quick});
  wins({PngFilter::paeth, quick});
  if (quality) method.level = 1 + *quality * 11 / 100;
  return method;
}

PngPiece compress_png_piece(const PngRows& rows, PngMethod method) {
  const bool runs = method.level == PngMethod::runs_only;
  const auto [width, height] = rows.area.size;
  const int band_rows =
      runs ? std::max(32, bytes_in_run_block / (width * stored_pixel_bytes(rows))) : height;
  PngPiece piece;
  for (int top = 0; top < height; top += band_rows) {
    const FilteredRows filtered(band_of(rows, top, std::min(band_rows, height - top)),
                                method.filter);
    const std::span plain = filtered.bytes();
    piece.checksum = libdeflate_adler32(piece.checksum, plain.data(), plain.size());
    piece.length += std::ssize(plain);
    if (runs) {
      append_run_block(piece.blocks, plain);
    } else {
      piece.blocks = deflate_piece(plain, method.level);
    }
  }
  return piece;
}

Bytes zlib_start() { return {0x78, 0x9c}; }

Bytes zlib_end(std::uint32_t checksum) {
  Bytes ending = {0x03, 0x00};  // An empty last block.
  append_big(ending, checksum, 4);
  return ending;
}

Bytes compress_png_rows(const PngRows& rows, std::optional<int> quality) {
  const Reservation memory = reserve_for_compressing(rows);
  const PngMethod method = choose_png_method(rows, quality);
  if (method.level != PngMethod::runs_only) {
    return deflate_whole(FilteredRows(rows, method.filter).bytes(), method.level);
  }
  const PngPiece piece = compress_png_piece(rows, method);
  Bytes stream = zlib_start();
  append(stream, piece.blocks);
  append(stream, zlib_end(piece.checksum));
  return stream;
}

}  // namespace whorl::media
