#pragma once

#include <cstdint>
#include <vector>

#include "export/output.h"
#include "media/image.h"

namespace whorl::exporting {

/// Where a sheet's cells lie. A cell is the part of a frame that the sheet holds.
struct SheetLayout {
  Size size;
  Size frame;
  Region kept;                ///< The cell within each frame: all of it, unless it is trimmed.
  std::vector<Point> places;  ///< Each cell's top left, inside its padding.
  int padding = 0;

  [[nodiscard]] Region cell(std::size_t index) const { return {places[index], kept.size}; }
  [[nodiscard]] bool is_trimmed() const { return kept.size != frame; }
};

struct Grid {
  std::int64_t cells = 1;
  int columns = 1;
  int padding = 0;
};

/// Rows from the top left. Throws Failure if the sheet would be past the output's limits.
SheetLayout lay_out_grid(const Grid& grid, Size frame, Region kept, const Output& output);

/// How many frames a sheet can have and still be a texture that GPUs take. It is at least 1.
std::int64_t most_cells(int columns, Size padded_cell, const Output& output);

/// The smallest part of a frame that holds every visible pixel of every cell.
Region visible_part(const media::Image& sheet, const SheetLayout& layout);

/// Copies the cells of a sheet whose layout is `from`, with nothing trimmed, to their places in
/// `to`, and fills their padding.
void move_cells(const media::Image& source, const SheetLayout& from, media::Image& target,
                const SheetLayout& to);

/// How many pixels around each of these cells repeat its edge.
int measure_padding(const media::Image& sheet, const SheetLayout& layout);

}  // namespace whorl::exporting
