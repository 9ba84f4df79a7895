#include "media/gif_blocks.h"

#include <algorithm>
#include <bit>

#include "media/lzw.h"
#include "media/pixels.h"

namespace whorl::media {
namespace {

/// The index after a palette's last colour.
int transparent_index(const Palette& palette) { return static_cast<int>(palette.colors().size()); }

int index_bits(const Palette& palette) {
  return std::max<int>(2, std::bit_width(palette.colors().size()));
}

void append_color_table(Bytes& out, const Palette& palette) {
  for (const Rgb color : palette.colors()) append_little(out, color, 3);
  out.resize(out.size() + 3 * ((1 << index_bits(palette)) - palette.colors().size()));
}

/// Marks the pixels of a row that the screen shows already, because their colour or their index is
/// as it was in the frame before.
void mark_shown(const GifFrame& frame, Point start, const std::uint8_t* indices, Bytes& shown) {
  const std::size_t width = shown.size();
  const std::uint32_t* row = frame.image->row<std::uint32_t>(start.y) + start.x;
  const std::uint32_t* under = frame.under->row<std::uint32_t>(start.y) + start.x;
  std::uint8_t* marks = shown.data();
  if (frame.same_palette) {
    frame.palette->map_row({under, width}, start, marks);
    for (std::size_t x = 0; x < width; ++x)
      marks[x] = marks[x] == indices[x] && under[x] > rgb_bits;
  } else {
    for (std::size_t x = 0; x < width; ++x) marks[x] = row[x] == under[x];
  }
}

/// Makes each run of at least `shortest` marked pixels transparent.
void leave_shown(const Bytes& shown, int shortest, int transparent, std::uint8_t* indices) {
  for (auto run = shown.begin(); (run = std::find(run, shown.end(), 1)) != shown.end();) {
    const auto end = std::find(run, shown.end(), 0);
    if (end - run >= shortest) std::fill_n(indices + (run - shown.begin()), end - run, transparent);
    run = end;
  }
}

Bytes indices_of(const GifFrame& frame, Region area) {
  const auto [width, height] = area.size;
  const int transparent = transparent_index(*frame.palette);
  // Lone transparent pixels compress badly, and redrawing them changes nothing unless the palette
  // has changed. Runs of 3 are within 3% of the best for each of the effects measured.
  const int shortest_run = frame.own_table ? 1 : 3;
  Bytes indices(static_cast<std::size_t>(width) * height);
  Bytes shown(width);
  for (int y = 0; y < height; ++y) {
    const Point start{area.origin.x, area.origin.y + y};
    const std::uint32_t* row = frame.image->row<std::uint32_t>(start.y) + start.x;
    std::uint8_t* to = &indices[static_cast<std::size_t>(y) * width];
    frame.palette->map_row({row, row + width}, start, to);
    for (int x = 0; frame.has_holes && x < width; ++x) {
      to[x] = row[x] >> 24 == 0 ? transparent : to[x];
    }
    if (!frame.under) continue;
    mark_shown(frame, start, to, shown);
    leave_shown(shown, shortest_run, transparent, to);
  }
  return indices;
}

}  // namespace

Bytes gif_header(Size size, const Palette& palette) {
  Bytes out;
  append(out, "GIF89a");
  append_little(out, size.width, 2);
  append_little(out, size.height, 2);
  out.push_back(0xf0 | (index_bits(palette) - 1));  // A global table of 8-bit colours.
  out.push_back(transparent_index(palette));        // The background.
  out.push_back(0);
  append_color_table(out, palette);
  append(out, "\x21\xff\x0bNETSCAPE2.0\x03\x01");
  append_little(out, 0, 3);  // Plays for ever.
  return out;
}

Bytes encode_gif_frame(const GifFrame& frame) {
  // Clearing reaches only as far as the frame does.
  const Region area = frame.under && !frame.cleared_after ? changed_area(*frame.under, *frame.image)
                                                          : Region{.size = frame.image->size()};
  const Palette& palette = *frame.palette;
  Bytes out = {0x21, 0xf9, 4};
  out.push_back((frame.cleared_after ? 2 : 1) << 2 | 1);  // Disposal; has a transparent index.
  append_little(out, frame.centiseconds, 2);
  out.push_back(transparent_index(palette));
  out.push_back(0);

  out.push_back(0x2c);
  for (const int number : {area.origin.x, area.origin.y, area.size.width, area.size.height}) {
    append_little(out, number, 2);
  }
  out.push_back(frame.own_table ? 0x80 | (index_bits(palette) - 1) : 0);
  if (frame.own_table) append_color_table(out, palette);
  append_lzw(out, indices_of(frame, area), index_bits(palette));
  return out;
}

}  // namespace whorl::media
