#include "whorl/memory.h"

#include "api/budget.h"
#include "api/guarded.h"
#include "api/program_state.h"
#include "api/services.h"
#include "export/export.h"
#include "export/memory.h"
#include "media/stills.h"

namespace whorl {

Result<> export_to_memory(const Program& program, const RenderOptions& render,
                          const ExportOptions& options, const FrameMemory& memory) {
  return api::guarded([&] {
    const BudgetScope scope(api::budget_for(program));
    const double fps = exporting::untimed_fps(options.timing, program.declared());
    exporting::export_to_memory(program.state().graph, program.state().provenance, render,
                                api::services_for(program, render, fps), options, memory);
  });
}

Result<std::string> encode_png(const ImageView& picture) {
  return api::guarded([&] {
    const media::Image image = media::Image::over(media::checked_view(picture, "the picture"));
    const media::Bytes png = media::encode_png(image, true, {});
    return std::string(png.begin(), png.end());
  });
}

}  // namespace whorl
