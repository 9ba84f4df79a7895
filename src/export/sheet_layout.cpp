#include "export/sheet_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "media/pixels.h"

namespace whorl::exporting {
namespace {

std::int64_t most_sheet_pixels(const Output& output) {
  return output.pixels == PixelFormat::rgba8 ? 8192 * 8192 : 4096 * 4096;
}

const std::byte* address_of(const media::Image& image, Point pixel) {
  return image.row<std::byte>(pixel.y) + pixel.x * image.pixel_bytes();
}

bool is_visible(const media::Image& image, int x, int y) {
  return image.format() == PixelFormat::rgba8 ? image.row(y)[4 * x + 3] > 0
                                              : image.row<float>(y)[4 * x + 3] > 0;
}

/// Calls `visit(pixel, nearest pixel of the cell)` for the outline that lies `distance` outside it.
template <typename Visit>
void for_each_around(Region cell, int distance, const Visit& visit) {
  const auto [left, top] = cell.origin;
  const int right = left + cell.size.width - 1;
  const int bottom = top + cell.size.height - 1;
  for (int y = top - distance; y <= bottom + distance; ++y) {
    const bool is_whole_row = y == top - distance || y == bottom + distance;
    const int step = is_whole_row ? 1 : right - left + 2 * distance;
    for (int x = left - distance; x <= right + distance; x += step) {
      visit(Point{x, y}, Point{std::clamp(x, left, right), std::clamp(y, top, bottom)});
    }
  }
}

bool repeats_edge(const media::Image& sheet, Region cell, int distance) {
  bool repeats = true;
  for_each_around(cell, distance, [&](Point pixel, Point edge) {
    repeats =
        repeats && std::min(pixel.x, pixel.y) >= 0 && pixel.x < sheet.size().width &&
        pixel.y < sheet.size().height &&
        std::memcmp(address_of(sheet, pixel), address_of(sheet, edge), sheet.pixel_bytes()) == 0;
  });
  return repeats;
}

}  // namespace

SheetLayout lay_out_grid(const Grid& grid, Size frame, Region kept, const Output& output) {
  const std::int64_t columns = std::min<std::int64_t>(grid.columns, grid.cells);
  const std::int64_t step_x = kept.size.width + 2 * grid.padding;
  const std::int64_t step_y = kept.size.height + 2 * grid.padding;
  const std::int64_t width = columns * step_x;
  const std::int64_t height = (grid.cells + columns - 1) / columns * step_y;
  // 65,500 is JPEG's limit.
  const std::int64_t side_limit = output.format == Format::webp ? longest_webp_side : 65500;
  if (width > side_limit || height > side_limit || width * height > most_sheet_pixels(output)) {
    throw Failure(
        Code::limit,
        fmt::format("the sheet would be {}x{}, past the limit of {} pixels a side and {} in all",
                    width, height, side_limit, most_sheet_pixels(output)))
        .with({OptionId::frames, "", "for fewer frames"})
        .with({OptionId::size, "", "for smaller ones"});
  }
  SheetLayout layout = {.size = {static_cast<int>(width), static_cast<int>(height)},
                        .frame = frame,
                        .kept = kept,
                        .padding = grid.padding};
  for (std::int64_t i = 0; i < grid.cells; ++i) {
    layout.places.push_back({static_cast<int>(i % columns * step_x + grid.padding),
                             static_cast<int>(i / columns * step_y + grid.padding)});
  }
  return layout;
}

std::int64_t most_cells(int columns, Size padded_cell, const Output& output) {
  // Direct3D 11 and OpenGL 4.1 promise 16,384 texels a side, and WebP allows one fewer.
  constexpr std::int64_t side_limit = longest_webp_side;
  const auto [width, height] = padded_cell;
  const std::int64_t in_row = std::min<std::int64_t>(columns, side_limit / width);
  if (in_row < columns)
    return std::max<std::int64_t>(std::min(in_row, most_sheet_pixels(output) / width / height), 1);
  const std::int64_t rows =
      std::min(side_limit / height, most_sheet_pixels(output) / (in_row * width) / height);
  return std::max<std::int64_t>(rows * in_row, 1);
}

Region visible_part(const media::Image& sheet, const SheetLayout& layout) {
  Point least = {layout.frame.width, layout.frame.height};
  Point most = {-1, -1};
  for (const Point place : layout.places) {
    for (int y = 0; y < layout.frame.height; ++y) {
      for (int x = 0; x < layout.frame.width; ++x) {
        if (!is_visible(sheet, place.x + x, place.y + y)) continue;
        least = {std::min(least.x, x), std::min(least.y, y)};
        most = {std::max(most.x, x), std::max(most.y, y)};
      }
    }
  }
  if (most.x < 0) return {.size = {1, 1}};
  return {least, {most.x - least.x + 1, most.y - least.y + 1}};
}

void move_cells(const media::Image& source, const SheetLayout& from, media::Image& target,
                const SheetLayout& to) {
  const auto kept_of = [&](std::size_t i) {
    return Region{{from.places[i].x + to.kept.origin.x, from.places[i].y + to.kept.origin.y},
                  to.kept.size};
  };
  // In another program's layout the padding of neighbours may overlap, so the nearest goes last.
  for (int distance = to.padding; distance > 0; --distance) {
    for (std::size_t i = 0; i < to.places.size(); ++i) {
      const Point shift = {kept_of(i).origin.x - to.places[i].x,
                           kept_of(i).origin.y - to.places[i].y};
      for_each_around(to.cell(i), distance, [&](Point pixel, Point edge) {
        media::copy_pixels(source, {{edge.x + shift.x, edge.y + shift.y}, {1, 1}}, target, pixel);
      });
    }
  }
  for (std::size_t i = 0; i < to.places.size(); ++i) {
    media::copy_pixels(source, kept_of(i), target, to.places[i]);
  }
}

int measure_padding(const media::Image& sheet, const SheetLayout& layout) {
  for (int padding = 0;; ++padding) {
    for (std::size_t i = 0; i < layout.places.size(); ++i) {
      if (!repeats_edge(sheet, layout.cell(i), padding + 1)) return padding;
    }
  }
}

}  // namespace whorl::exporting
