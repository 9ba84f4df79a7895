#pragma once

#include <cstdint>
#include <optional>

#include "export/camera.h"
#include "export/inputs.h"
#include "export/output.h"
#include "export/transition.h"
#include "media/encoder.h"
#include "whorl/memory.h"

namespace whorl::exporting {

struct SheetFile;

/// What one export is asked for. All of it outlives the export.
struct Request {
  const ExportOptions& options;
  const Output& output;
  const RenderOptions& render;
  const Provenance& provenance;
  const ProtectedFiles& inputs;
  /// The sheet that is filtered, if the output has a frame for each of its cells.
  const SheetFile* source_sheet = nullptr;
  const FrameMemory* memory = nullptr;  ///< It takes the frames in place of a file.
};

/// What one export draws and writes. It is settled before any code is generated.
struct Plan : Request {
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
  [[nodiscard]] Size finished_size() const { return exposure.enlarged(region.size); }
  /// What an encoder is told of the frames.
  [[nodiscard]] media::Stream stream() const;
};

/// Throws Failure.
Plan plan_export(const Request& request, const render::Facts& facts,
                 const std::optional<Transition>& transition);

}  // namespace whorl::exporting
