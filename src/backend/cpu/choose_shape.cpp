#include "backend/cpu/choose_shape.h"

#include <algorithm>

#include "backend/cpu/long_lived.h"
#include "backend/cpu/profile.h"

namespace whorl::cpu {

namespace {

/// A 1280x720 still. Up to here, compiling takes longer than drawing for most shaders.
constexpr std::int64_t most_few_pixels = 1'000'000;
/// Each vector more adds as much again to the code and to its compile time.
constexpr std::int64_t most_interleaved_size = 120'000;

// The rest were tuned on popular Shadertoys, which they bring within 5% of their best shape.

/// With fewer operations between divergent branches, stages would do little but load and store.
constexpr double too_branchy_for_stages = 20;
/// Work on cells is shared within a group, so a shader that is mostly that wants one large group.
constexpr double most_staged_cell_share = 0.55;
/// From this share of work on rows or columns alone, a block is shaped to share it.
constexpr double least_axis_share = 0.1;
/// The words that a pixel may hold at once, if a block's are to stay near the processor.
constexpr int most_staged_words = 120;
constexpr int most_words_for_three = 30;
constexpr std::int64_t most_short_size = 1000;

bool is_branchy(const Profile& profile) {
  return profile.operations <= too_branchy_for_stages * profile.branches;
}

bool shares_axes(const Profile& profile) {
  return profile.share_of(profile.of_row + profile.of_column) >= least_axis_share;
}

/// Where pixels take different branches, as rays do, they soon lie in different cells too.
bool shares_cells(const Profile& profile) {
  return profile.share_of(profile.of_cell) >= most_staged_cell_share && profile.branches == 0;
}

bool is_short(const Profile& profile) { return !profile.loops && profile.size <= most_short_size; }

/// Such code draws about a tenth faster as one group.
bool is_short_filter(const Profile& profile) { return is_short(profile) && profile.reads_texels; }

/// Short code has no use for a square block, and long rows are kinder to memory.
bool suits_one_row(const Profile& profile) { return shares_axes(profile) || is_short(profile); }

bool gains_from_stages(const Profile& profile, const KernelOptions& options) {
  // A small job without loops is over before stages could repay their compile time.
  if (draws_few_pixels(options) && !profile.loops) return false;
  if (profile.live_words >= most_staged_words || is_branchy(profile)) return false;
  // Only AVX-512 has the registers for one large group.
  if (options.isa != Isa::avx512 || shares_axes(profile)) return true;
  return !shares_cells(profile) && !is_short_filter(profile);
}

/// More vectors fill the gaps in a chain of dependent instructions. They also need more registers,
/// above all for masks, make the code larger, and wait for more pixels in each loop.
int interleave_of_one_group(const Profile& profile, const KernelOptions& options) {
  // In a still of the usual size, a second vector repays its compile time only if there is a loop.
  if (draws_few_pixels(options)) return profile.loops ? 2 : 1;
  if (profile.live_words >= most_staged_words) return 2;
  if (is_branchy(profile)) return 3;
  return is_short_filter(profile) ? 6 : 4;
}

int interleave_of_stages(const Profile& profile, const KernelOptions& options) {
  if (draws_few_pixels(options)) return 1;
  if (shares_axes(profile)) return 4;
  const bool has_room = options.isa == Isa::avx512 && profile.live_words < most_words_for_three;
  return has_room || shares_cells(profile) ? 3 : 2;
}

/// Pixels in a square tend to leave a loop together. Otherwise long rows are kinder to memory,
/// unless more is to be gained by sharing the work on columns.
BlockShape one_group(const Profile& profile, int lanes, int vectors) {
  const bool shares_columns =
      shares_axes(profile) && profile.of_column > profile.of_row && !profile.reads_texels;
  if (!profile.loops && !shares_columns) return {lanes, vectors, 1};
  const bool too_tall = 2 * vectors > lanes / 2 && vectors % 2 == 0 && !shares_columns;
  return too_tall ? BlockShape{lanes, 2, vectors / 2} : BlockShape{lanes, 1, vectors};
}

/// A group is a column of vectors, which share the work on columns. Groups in one row share the
/// work on rows. Without either, the block is as square as it can be.
BlockShape staged_groups(const Profile& profile, int lanes, int vectors) {
  constexpr int square_side = 16;
  const int groups = std::min(lanes == lanes_of(Isa::avx512) && vectors > 1 ? 8 : most_groups,
                              most_block_pixels / (lanes * vectors));
  const int across = suits_one_row(profile) ? groups : std::min(2 * square_side / lanes, groups);
  return {lanes, 1, vectors, across, groups / across};
}

}  // namespace

bool draws_few_pixels(const KernelOptions& options) {
  return options.expected_pixels <= most_few_pixels;
}

BlockShape choose_shape(const ir::Module& module, const KernelOptions& options) {
  const Profile profile = estimate_profile(module);
  const int lanes = lanes_of(options.isa);
  const bool crowded = find_long_lived(module).any();
  const bool staged = !crowded && options.staged.value_or(options.interleave == 0 &&
                                                          gains_from_stages(profile, options));
  int vectors = options.interleave;
  if (vectors == 0) {
    vectors = crowded  ? 1
              : staged ? interleave_of_stages(profile, options)
                       : interleave_of_one_group(profile, options);
    while (vectors > 1 && profile.size * vectors > most_interleaved_size) vectors /= 2;
  }
  return staged ? staged_groups(profile, lanes, vectors) : one_group(profile, lanes, vectors);
}

}  // namespace whorl::cpu
