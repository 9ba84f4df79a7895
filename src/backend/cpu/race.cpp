#include "backend/cpu/race.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include "backend/cpu/block_shape.h"

namespace whorl::cpu {
namespace {

/// A race compiles two or three more kernels, in about 0.15 s, and gains about 5%.
constexpr double least_job_seconds = 4;
/// Whole blocks of every shape fill it.
constexpr Size patch = {192, 48};
constexpr int patches_a_side = 3;
constexpr int heats = 2;
/// The patches are at most a few percent of a job of this many pixels.
constexpr std::int64_t least_job_pixels = 20'000'000;
/// A smaller lead is within the noise of the clock.
constexpr double least_lead = 1.02;

DrawCall patch_of(DrawCall call, int index, int texel_bytes) {
  const auto start = [](int room, int place) {
    return room * (2 * place + 1) / (2 * patches_a_side);
  };
  const int x = start(call.target.width - patch.width, index % patches_a_side) & ~1;
  const int y = start(call.target.height - patch.height, index / patches_a_side) & ~1;
  call.target.row0 += y * call.target.stride + std::ptrdiff_t{x} * texel_bytes;
  call.target.width = patch.width;
  call.target.height = patch.height;
  call.left += x;
  call.bottom += y;
  return call;
}

}  // namespace

bool repays_race(const DrawCall& first, double seconds, std::int64_t expected_pixels) {
  const auto [width, height] = Size{first.target.width, first.target.height};
  // A job with no end in sight is live, where a pause would show.
  return expected_pixels >= least_job_pixels && expected_pixels != INT64_MAX &&
         width >= patch.width && height >= patch.height &&
         seconds * static_cast<double>(expected_pixels) / width / height >= least_job_seconds;
}

std::vector<KernelOptions> rivals_of(const BlockShape& shape, const KernelOptions& options) {
  std::vector<KernelOptions> rivals;
  const auto add = [&](bool staged, int interleave) {
    rivals.push_back(options);
    rivals.back().staged = staged;
    rivals.back().interleave = interleave;
  };
  const bool staged = shape.groups() > 1;
  add(!staged, 0);
  constexpr std::array ladder = {1, 2, 3, 4, 6, most_vectors};
  const auto* rung = std::ranges::lower_bound(ladder, shape.vectors());
  if (staged) {
    add(true, *rung == 2 ? 3 : rung[-1]);
  } else {
    if (rung != ladder.begin()) add(false, rung[-1]);
    if (rung + 1 < ladder.end()) add(false, rung[1]);
  }
  return rivals;
}

std::size_t race(std::span<const std::function<void(const DrawCall&)>> contenders,
                 const DrawCall& call, int texel_bytes) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> totals(contenders.size());
  tbb::task_arena(1).execute([&] {
    for (int index = 0; index < patches_a_side * patches_a_side; ++index) {
      const DrawCall part = patch_of(call, index, texel_bytes);
      for (std::size_t i = 0; i < contenders.size(); ++i) {
        std::chrono::duration<double> best(HUGE_VAL);
        for (int heat = 0; heat < heats; ++heat) {
          const Clock::time_point start = Clock::now();
          contenders[i](part);
          best = std::min<decltype(best)>(best, Clock::now() - start);
        }
        totals[i] += best.count();
      }
    }
  });
  totals[0] /= least_lead;
  return std::ranges::min_element(totals) - totals.begin();
}

}  // namespace whorl::cpu
