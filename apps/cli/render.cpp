#include <unistd.h>

#include <algorithm>
#include <memory>

#include "commands.h"
#include "console.h"
#include "hints.h"
#include "interruption.h"
#include "shared_options.h"
#include "showing.h"
#include "watch.h"
#include "whorl/export.h"

namespace whorl::cli {
namespace {

constexpr const char* render_examples = R"(Examples:
  whorl render shader.frag --time 2 --size 1920x1080 -o picture.png
  whorl render shader.frag --duration 10 --fps 60 -o video.mp4
  whorl render @whirlpool --set speed=2 -o whirlpool.gif
  whorl render @portal --sheet 4 -o portal.png
  whorl render @spotlight --texture image=in.mp4 -o out.mp4)";

void check_usage(const RenderRequest& request) {
  if (const Result<> valid = validate(request.options); !valid) {
    throw UsageError(with_hints(valid.errors()[0], spell_flag));
  }
  if (request.options.output == "-" && ::isatty(STDOUT_FILENO) != 0) {
    throw UsageError("-o - writes raw pixels, so send standard output to a pipe or file");
  }
  if (!request.show && (request.range || request.pass)) {
    throw UsageError("--range and --pass go with --show");
  }
}

/// `watch`, which may be null, hears of each file before it is read.
int render_once(RenderRequest request, Watch* watch) {
  ExportOptions& options = request.options;
  Settings& settings = request.settings;
  if (!settings.events_file.empty()) options.other_inputs.emplace_back(settings.events_file);
  if (watch != nullptr) {
    watch->add(request.input);
    watch->add(settings.events_file);
    settings.load.editing.on_file = [watch](const NamedFile& file) { watch->add(file.path); };
  }
  Result<Program> program = load(request.input, settings);
  if (program && watch != nullptr) {
    for (const auto& file : input_files(*program, settings.render, options)) watch->add(file);
  }
  if (program && request.show) program = showing(*program, request);
  if (!program) return report_failure(program.errors());

  ProgressBar bar;
  if (settings.render.monitor.on_diagnostic && ProgressBar::can_show()) {
    options.on_progress = [&](std::int64_t done, std::int64_t total) { bar.update(done, total); };
  }
  const Result<> done = export_frames(*program, settings.render, options);
  return done ? exit_done : report_failure(done.errors());
}

/// It ends only by Ctrl-C or --timeout. A failure leaves the last good output in place.
int render_on_each_save(const RenderRequest& request) {
  const RenderOptions& render = request.settings.render;
  const auto is_piped = [](const auto& texture) { return texture.second.file == "-"; };
  if (std::ranges::any_of(render.textures, is_piped) ||
      (render.image && render.image->file == "-")) {
    throw UsageError("--watch cannot read standard input more than once");
  }
  for (bool is_first = true;; is_first = false) {
    Watch watch;
    render_once(request, &watch);
    if (is_first && render.monitor.on_diagnostic && !cancelled()) {
      print({.severity = Severity::note, .message = "watching for changes; Ctrl-C stops"});
    }
    if (!watch.wait()) return exit_failed;
  }
}

}  // namespace

Command render_command() {
  const auto request = std::make_shared<RenderRequest>();
  return {.name = "render",
          .summary = "Draw a picture, an animation or a video",
          .groups = render_options(*request),
          .examples = render_examples,
          .run = [request] {
            check_usage(*request);
            return request->watch ? render_on_each_save(*request) : render_once(*request, nullptr);
          }};
}

}  // namespace whorl::cli
