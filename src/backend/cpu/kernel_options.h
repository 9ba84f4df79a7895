#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backend/cpu/isa.h"
#include "graph/sampling.h"
#include "graph/shown.h"

namespace whorl::cpu {

struct KernelOptions {
  Isa isa = Isa::generic;
  TexelFormat target = TexelFormat::rgba8;
  bool keep_discarded = false;  ///< A discarded pixel keeps the target's texel, instead of zero.
  /// One for each of ir::Interface::samplers. An empty one reads as (0, 0, 0, 1).
  std::vector<std::optional<SamplerState>> samplers;
  /// How many pixels the kernel will draw in its life. Few pixels get code that compiles sooner.
  std::int64_t expected_pixels = INT64_MAX;
  /// The vectors of a group, 1 to 8; 0 leaves the choice to the compiler.
  int interleave = 0;
  /// Whether a block has several groups (see codegen/stages.h). If this is left open it has one,
  /// unless the interleave is left open too.
  std::optional<bool> staged;
  /// Long functions are cut into pieces of about this many instructions.
  int piece_cost = 2000;
  bool counts_work = false;    ///< The code adds to DrawCall::counters.
  std::optional<Shown> shown;  ///< Drawn instead of the colour.
  bool watches_nan = false;    ///< The code sets DrawCall::saw_nan.

  bool operator==(const KernelOptions&) const = default;
};

}  // namespace whorl::cpu
