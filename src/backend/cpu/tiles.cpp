#include "backend/cpu/tiles.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "ir/loop_work.h"
#include "os/float_mode.h"

namespace whorl::cpu {
namespace {

/// A tile is part of one row of blocks.
constexpr int tile_pixels = 2048;
/// A thread takes this share of the tiles that are left for it, so that all finish together.
constexpr int shares = 4;
constexpr std::size_t largest_block_bytes =
    std::size_t{most_block_pixels} * bytes_per_texel(TexelFormat::rgba32f);

struct alignas(64) ScratchLine {
  std::array<std::byte, 64> bytes;
};

int divide_up(int a, int b) { return (a + b - 1) / b; }

/// Blocks are laid out from the even pixel at or before the target's corner, so that quads are
/// those of the whole frame.
struct Grid {
  Grid(const BlockShape& block, const DrawCall& call)
      : shape(block),
        left(call.left & ~1),
        bottom(call.bottom & ~1),
        right(call.left + call.target.width),
        top(call.bottom + call.target.height),
        columns(divide_up(right - left, shape.width())),
        blocks_per_tile(tile_pixels / (shape.width() * shape.height())),
        tiles_per_row(divide_up(columns, blocks_per_tile)),
        tiles(tiles_per_row * divide_up(top - bottom, shape.height())) {}

  BlockShape shape;
  int left, bottom, right, top;
  int columns, blocks_per_tile, tiles_per_row, tiles;
};

/// The set of the groups that have a pixel in this much of a block's bottom left corner.
std::uint32_t groups_within(const BlockShape& shape, int width, int height) {
  const int columns = std::min(divide_up(width, shape.group_width()), shape.groups_across);
  const int rows = std::min(divide_up(height, shape.group_height()), shape.groups_up);
  std::uint32_t set = 0;
  for (int row = 0; row < rows; ++row) set |= ((1U << columns) - 1) << row * shape.groups_across;
  return set;
}

/// One thread's part of a draw.
class Painter {
 public:
  Painter(const TileProgram& program, const DrawCall& call, const Grid& grid,
          const std::atomic<bool>& cancel)
      : program_(program),
        call_(call),
        grid_(grid),
        scratch_(std::make_unique_for_overwrite<ScratchLine[]>(
            program.layout.scratch_bytes * grid.shape.groups() / 64 + 1)),
        job_{.slots = program.slots,
             .textures = program.textures,
             .scratch = scratch_[0].bytes.data(),
             .cancel = &cancel,
             .counters = call.counters,
             .group_scratch_bytes = static_cast<std::int32_t>(program.layout.scratch_bytes),
             .groups = groups_within(grid.shape, grid.shape.width(), grid.shape.height()),
             .last_left = static_cast<float>((grid.right - 1) & ~1),
             .last_bottom = static_cast<float>((grid.top - 1) & ~1),
             .centre_x = 0.5F + call.offset_x,
             .centre_y = 0.5F + call.offset_y} {}

  void draw_tile(int tile) {
    const int width = grid_.shape.width();
    const int y = grid_.bottom + tile / grid_.tiles_per_row * grid_.shape.height();
    int x = grid_.left + tile % grid_.tiles_per_row * grid_.blocks_per_tile * width;
    const int end = std::min(x + grid_.blocks_per_tile * width, grid_.right);
    const bool rows_fit = y >= call_.bottom && y + grid_.shape.height() <= grid_.top;
    while (x < end && !*job_.cancel) {
      const int whole = rows_fit && x >= call_.left ? (end - x) / width : 0;
      x += width * (whole > 0 ? draw_in_place(x, y, whole) : draw_at_edge(x, y));
    }
  }

 private:
  [[nodiscard]] std::byte* texel(int x, int y) const {
    return call_.target.row0 + (y - call_.bottom) * call_.target.stride +
           std::ptrdiff_t{x - call_.left} * program_.texel_bytes;
  }

  /// These two return how many blocks are done.
  int draw_in_place(int x, int y, int blocks) {
    RowJob job = job_;
    job.target = texel(x, y);
    job.stride = call_.target.stride;
    const int done = run(job, x, y, blocks);
    if (job.work_left >= 0) return done;
    draw_quad_by_quad(x + done * grid_.shape.width(), y);
    return done + 1;
  }

  int draw_at_edge(int x, int y) {
    RowJob job = job_;
    if (!draw_aside(job, x, y, grid_.shape.width(), grid_.shape.height())) draw_quad_by_quad(x, y);
    return 1;
  }

  /// A block pays for its slowest pixel in every loop. Whether a shader fails must not depend on
  /// the size of a block, so each quad then gets the whole budget to itself.
  void draw_quad_by_quad(int left, int bottom) {
    for (int y = bottom; y < std::min(bottom + grid_.shape.height(), grid_.top); y += 2) {
      for (int x = left; x < std::min(left + grid_.shape.width(), grid_.right); x += 2) {
        RowJob job = job_;
        job.last_left = static_cast<float>(x);
        job.last_bottom = static_cast<float>(y);
        if (*job_.cancel || draw_aside(job, x, y, 2, 2)) continue;
        throw ir::endless_loop(work_budget, job.culprit);
      }
    }
  }

  /// Draws one block in a buffer, and keeps the part of it that is asked for and in the target.
  /// False if it ran out of work.
  bool draw_aside(RowJob& job, int x, int y, int width, int height) {
    std::array<std::byte, largest_block_bytes> buffer;
    job.groups = groups_within(grid_.shape, std::min(width, grid_.right - x),
                               std::min(height, grid_.top - y));
    job.target = buffer.data();
    job.stride = std::ptrdiff_t{grid_.shape.width()} * program_.texel_bytes;
    const int left = std::max(x, call_.left);
    const std::size_t bytes =
        std::size_t(std::min(x + width, grid_.right) - left) * program_.texel_bytes;
    const auto each_row = [&](auto copy) {
      for (int row = std::max(y, call_.bottom); row < std::min(y + height, grid_.top); ++row) {
        copy(texel(left, row),
             &buffer[(row - y) * job.stride + std::ptrdiff_t{left - x} * program_.texel_bytes]);
      }
    };
    each_row([&](const std::byte* real, std::byte* aside) { std::memcpy(aside, real, bytes); });
    if (run(job, x, y, 1) == 0) return false;
    each_row([&](std::byte* real, const std::byte* aside) { std::memcpy(real, aside, bytes); });
    return true;
  }

  int run(RowJob& job, int x, int y, int blocks) const {
    job.left = static_cast<float>(x);
    job.bottom = static_cast<float>(y);
    job.blocks = blocks;
    const int done = program_.function(&job);
    if (job.saw_nan != 0 && call_.saw_nan != nullptr && !*call_.saw_nan) *call_.saw_nan = true;
    return done;
  }

  const TileProgram& program_;
  const DrawCall& call_;
  const Grid& grid_;
  std::unique_ptr<ScratchLine[]> scratch_;
  RowJob job_;
};

}  // namespace

void draw_tiles(const TileProgram& program, const DrawCall& call) {
  if (call.target.width <= 0 || call.target.height <= 0) return;
  const Grid grid(program.layout.shape, call);
  const std::atomic<bool> never = false;
  const std::atomic<bool>& cancel = call.cancel != nullptr ? *call.cancel : never;
  const int threads = call.counters != nullptr || call.one_thread
                          ? 1
                          : std::min(tbb::this_task_arena::max_concurrency(), grid.tiles);
  std::atomic<int> next = 0;
  tbb::task_group_context failure;
  const auto work = [&](int /*thread*/) {
    const os::DefaultFloatMode mode;
    Painter painter(program, call, grid, cancel);
    while (true) {
      const int count = std::clamp((grid.tiles - next) / (shares * threads), 1, 16);
      const int first = next.fetch_add(count);
      for (int tile = first; tile < first + count; ++tile) {
        if (tile >= grid.tiles || cancel || failure.is_group_execution_cancelled()) return;
        painter.draw_tile(tile);
      }
    }
  };
  if (threads == 1) return work(0);
  tbb::parallel_for(0, threads, work, tbb::simple_partitioner(), failure);
}

}  // namespace whorl::cpu
