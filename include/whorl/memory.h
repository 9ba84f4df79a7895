#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "whorl/export.h"
#include "whorl/image.h"
#include "whorl/program.h"
#include "whorl/renderer.h"
#include "whorl/result.h"

// Finished pictures in memory instead of in files.

namespace [[gnu::visibility("default")]] whorl {

/// Where export_to_memory puts its frames.
struct FrameMemory {
  PixelFormat format = PixelFormat::rgba8;
  /// Whether the frames are those of an animated file, or the one of a still.
  bool animation = false;
  /// Called once, when the size and the count are known. It returns a view of the first frame. The
  /// rows of each other frame go on from those before it. A view with no pixels ends the job.
  std::function<ImageView(Size size, std::int64_t frames)> allocate;
};

/// Draws the pixels that export_frames would write to a PNG or an APNG, or as floats to an EXR but
/// with straight alpha. It ignores ExportOptions::output.
Result<> export_to_memory(const Program& program, const RenderOptions& render,
                          const ExportOptions& options, const FrameMemory& memory);

/// The content of a PNG file. Floats are clamped, and get 16 bits a channel.
Result<std::string> encode_png(const ImageView& picture);

}  // namespace whorl
