#pragma once

#include <cstdint>
#include <optional>

#include "export/camera.h"
#include "export/output.h"
#include "export/transition.h"
#include "media/encoder.h"

namespace whorl::exporting {

/// What one export draws and writes. It is settled before any code is generated.
struct Plan {
  const ExportOptions& options;
  const Output& output;
  const RenderOptions& render;
  render::Facts facts;
  std::optional<Transition> transition;
  Region region;  ///< The part of each frame that is drawn.
  std::optional<Color> background;
  Exposure exposure;
  /// This shard's frames, as indices in the timetable. Standard input may leave the end unknown.
  std::int64_t first = 0;
  std::optional<std::int64_t> end;

  [[nodiscard]] const Timetable& timetable() const { return exposure.timetable; }
  [[nodiscard]] std::optional<std::int64_t> frames() const {
    return end ? std::optional(*end - first) : std::nullopt;
  }
  /// What an encoder is told of the frames.
  [[nodiscard]] media::Stream stream() const;
};

/// The first three arguments must outlive the plan. Throws Failure.
Plan plan_export(const ExportOptions& options, const Output& output, const RenderOptions& render,
                 const render::Facts& facts, const std::optional<Transition>& transition);

}  // namespace whorl::exporting
