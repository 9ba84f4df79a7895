#pragma once

#include <functional>
#include <span>
#include <vector>

#include "backend/cpu/kernel.h"

namespace whorl::cpu {

/// Whether a job that began with this draw, in this time, is long enough to repay a race.
bool repays_race(const DrawCall& first, double seconds, std::int64_t expected_pixels);

/// The options for the shapes that may beat this one.
std::vector<KernelOptions> rivals_of(const BlockShape& shape, const KernelOptions& options);

/// Draws patches of the call again with each contender, and gives the index of the fastest. Every
/// contender draws the same bytes, so the picture stays as it was. The first one wins a near tie.
std::size_t race(std::span<const std::function<void(const DrawCall&)>> contenders,
                 const DrawCall& call, int texel_bytes);

}  // namespace whorl::cpu
