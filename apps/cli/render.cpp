#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <memory>
#include <utility>

#include "commands.h"
#include "console.h"
#include "interruption.h"
#include "json.h"
#include "render_job.h"

namespace whorl::cli {
namespace {

constexpr const char* render_examples = R"(Examples:
  whorl render shader.frag --time 2 --size 1920x1080 -o picture.png
  whorl render shader.frag --duration 10 --fps 60 -o video.mp4
  whorl render @whirlpool --set speed=2 -o whirlpool.gif
  whorl render @portal --sheet 4 -o portal.png
  whorl render @spotlight --texture image=in.mp4 -o out.mp4)";

int render_for_people(RenderRequest request, Watch* watch) {
  ProgressBar bar;
  if (request.settings.render.monitor.on_diagnostic && ProgressBar::can_show()) {
    request.options.on_progress = [&](std::int64_t done, std::int64_t total) {
      bar.update(done, total);
    };
  }
  const Result<> done = run_render(std::move(request), watch);
  return done ? exit_done : report_failure(done.errors());
}

std::string diagnostic_line(const Diagnostic& diagnostic) {
  nlohmann::ordered_json json = {{"type", "diagnostic"}};
  json.update(nlohmann::ordered_json(diagnostic));
  return json_line(json);
}

std::string result_line(bool ok) { return json_line({{"type", "result"}, {"ok", ok}}); }

int render_for_programs(RenderRequest request, Watch* watch) {
  std::FILE* const stream = writes_standard_output(request) ? stderr : stdout;
  const auto say = [stream](const std::string& line) {
    std::fputs(line.c_str(), stream);
    std::fflush(stream);
  };
  word_timeout(::fileno(stream),
               [](const Diagnostic& error) { return diagnostic_line(error) + result_line(false); });
  const auto tell = [&](const Diagnostic& diagnostic) { say(diagnostic_line(diagnostic)); };
  std::chrono::steady_clock::time_point last_progress;
  if (Settings& settings = request.settings; settings.render.monitor.on_diagnostic) {
    settings.load.monitor.on_diagnostic = settings.render.monitor.on_diagnostic = tell;
    request.options.on_progress = [&](std::int64_t done, std::int64_t total) {
      const auto now = std::chrono::steady_clock::now();
      if (done != total && now - last_progress < std::chrono::milliseconds(100)) return;
      last_progress = now;
      say(json_line({{"type", "progress"},
                     {"done", done},
                     {"total", total > 0 ? std::optional(total) : std::nullopt}}));
    };
  }
  const Result<> done = run_render(std::move(request), watch);
  if (cancelled()) return exit_failed;
  for (const Diagnostic& error : done.errors()) tell(error);
  say(result_line(static_cast<bool>(done)));
  return done ? exit_done : exit_failed;
}

int render_once(const RenderRequest& request, Watch* watch) {
  return request.json ? render_for_programs(request, watch) : render_for_people(request, watch);
}

/// It ends only by Ctrl-C or --timeout. A failure leaves the last good output in place.
int render_on_each_save(const RenderRequest& request) {
  if (reads_standard_input(request))
    throw UsageError("--watch cannot read standard input more than once");
  for (bool is_first = true;; is_first = false) {
    Watch watch;
    render_once(request, &watch);
    if (is_first && request.settings.render.monitor.on_diagnostic && !request.json &&
        !cancelled()) {
      print({.severity = Severity::note, .message = "watching for changes; Ctrl-C stops"});
    }
    if (!watch.wait()) return exit_failed;
  }
}

int render(const RenderRequest& request) {
  check_render_usage(request);
  if (request.options.output == "-" && ::isatty(STDOUT_FILENO) != 0) {
    throw UsageError("-o - writes raw pixels, so send standard output to a pipe or file");
  }
  return request.watch ? render_on_each_save(request) : render_once(request, nullptr);
}

}  // namespace

Command render_command() {
  const auto request = std::make_shared<RenderRequest>();
  return {.name = "render",
          .summary = "Draw a picture, an animation or a video",
          .groups = render_job_options(*request),
          .examples = render_examples,
          .run = [request] { return render(*request); }};
}

}  // namespace whorl::cli
