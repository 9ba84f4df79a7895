#include "showing.h"

#include <fmt/core.h>

#include <cmath>

#include "whorl/debug.h"

namespace whorl::cli {

void check_showing(const RenderRequest& request, const std::string& prefix) {
  if (!request.show && (request.range || request.pass))
    throw UsageError(fmt::format("{0}range and {0}pass go with {0}show", prefix));
}

Result<Program> showing(const Program& program, const RenderRequest& request) {
  const std::string& what = request.show.value();
  ShowOptions options = {what, request.range.value_or(ShowRange()), request.pass};
  if (what != "@cost") return show(program, options);
  const RenderOptions& render = request.settings.render;
  if (!request.range) {
    RenderOptions silent = render;
    silent.monitor.on_diagnostic = nullptr;
    const Timing& timing = request.options.timing;
    const Result<float> top =
        highest_cost(program, silent, {timing.start, timing.fps}, options.pass);
    if (!top) return Result<Program>(top.errors());
    options.range.high = *top;
  }
  const auto at = [&](float share) {
    return std::lerp(options.range.low, options.range.high, share);
  };
  if (render.monitor.on_diagnostic) {
    render.monitor.on_diagnostic(
        {.severity = Severity::note,
         .message = fmt::format("operations a pixel: black {:.0f}, blue {:.0f}, red {:.0f}, "
                                "yellow {:.0f}, white {:.0f}",
                                at(0), at(0.25F), at(0.5F), at(0.75F), at(1)),
         .code = DiagnosticCode::report});
  }
  return show(program, options);
}

}  // namespace whorl::cli
