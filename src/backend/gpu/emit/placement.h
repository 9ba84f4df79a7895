#pragma once

#include <cstdint>
#include <unordered_map>
#include <variant>
#include <vector>

#include "ir/ir.h"

namespace whorl::gpu {

enum class TableId : std::uint32_t {};

/// For statements of the entry function, the per-frame values and tables to compute just before.
using Placement =
    std::unordered_map<const ir::Statement*, std::vector<std::variant<ir::Value, TableId>>>;

/// Per-frame values have no statement, yet the GPU must compute them: a sine hash that the CPU
/// worked out for a camera would not match the GPU's for the ground under it. Each goes as late as
/// it can, which spares registers and branches that are not taken, but outside every loop.
Placement place_per_frame_values(const ir::Module& module);

}  // namespace whorl::gpu
