#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <memory>

#include "commands.h"
#include "console.h"
#include "hints.h"
#include "shared_options.h"
#include "values.h"
#include "whorl/debug.h"
#include "whorl/export.h"

namespace whorl::cli {
namespace {

constexpr const char* render_examples = R"(Examples:
  whorl render shader.frag --time 2 --size 1920x1080 -o picture.png
  whorl render shader.frag --duration 10 --fps 60 -o video.mp4
  whorl render @whirlpool --set speed=2 -o whirlpool.gif
  whorl render @portal --sheet 4 -o portal.png
  whorl render @spotlight --texture image=in.mp4 -o out.mp4)";

/// The program that draws `what`. The scale of a heat map is printed.
Result<Program> showing(const Program& program, const std::string& what,
                        const RenderRequest& request) {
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
    print({Severity::note, fmt::format("operations a pixel: black {:.0f}, blue {:.0f}, red {:.0f}, "
                                       "yellow {:.0f}, white {:.0f}",
                                       at(0), at(0.25F), at(0.5F), at(0.75F), at(1))});
  }
  return show(program, options);
}

int render(RenderRequest& request) {
  ExportOptions& options = request.options;
  if (const Result<> valid = validate(options); !valid)
    throw UsageError(with_hints(valid.errors()[0], spell_flag));
  if (options.output == "-" && ::isatty(STDOUT_FILENO) != 0) {
    throw UsageError("-o - writes raw pixels, so send standard output to a pipe or file");
  }
  if (!request.show && (request.range || request.pass)) {
    throw UsageError("--range and --pass go with --show");
  }
  Result<Program> program = load(request.input, request.settings);
  if (program && request.show) program = showing(*program, *request.show, request);
  if (!program) return report_failure(program.errors());

  ProgressBar bar;
  const bool quiet = !request.settings.render.monitor.on_diagnostic;
  if (!quiet && ProgressBar::can_show()) {
    options.on_progress = [&](std::int64_t done, std::int64_t total) { bar.update(done, total); };
  }
  const Result<> done = export_frames(*program, request.settings.render, options);
  return done ? exit_done : report_failure(done.errors());
}

}  // namespace

Command render_command() {
  const auto request = std::make_shared<RenderRequest>();
  return {.name = "render",
          .summary = "Draw a picture, an animation or a video",
          .groups = render_options(*request),
          .examples = render_examples,
          .run = [request] { return render(*request); }};
}

}  // namespace whorl::cli
