#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <memory>

#include "command.h"
#include "console.h"
#include "hints.h"
#include "shared_options.h"
#include "values.h"
#include "whorl/debug.h"
#include "whorl/export.h"

namespace whorl::cli {
namespace {

using Text = const std::string&;

constexpr const char* render_examples = R"(Examples:
  whorl render shader.frag --time 2 --size 1920x1080 -o picture.png
  whorl render shader.frag --duration 10 --fps 60 -o video.mp4
  whorl render @whirlpool --set speed=2 -o whirlpool.gif
  whorl render @portal --sheet 4 -o portal.png
  whorl render @spotlight --texture image=in.mp4 -o out.mp4)";

struct RenderRequest {
  std::string input;
  Settings settings;
  ExportOptions options;
  std::optional<std::string> show;
  std::optional<ShowRange> range;
  std::optional<std::string> pass;
};

OptionGroup time_options(Timing& timing) {
  return {"Time",
          {{"--time", "S", "Of the first frame; default 0",
            [&](Text text) { timing.start = read_number(text); }},
           {"--frames", "N", "Default: a video's length, the declared loop, or 5 s; 1 for a still",
            [&](Text text) { timing.frames = read_count(text); }},
           {"--duration", "S", "The length in seconds instead",
            [&](Text text) { timing.duration = read_number(text); }},
           {"--fps", "F", "Such as 60 or 30000/1001; default: a video's, or 30",
            [&](Text text) { timing.fps = read_rate(text); }},
           {"--loop", "S", "One period, with a whole number of frames fitted to it",
            [&](Text text) { timing.loop = read_number(text); }},
           {"--crossfade", "S", "Blend the end into the start, so that anything loops",
            [&](Text text) { timing.crossfade = read_number(text); }},
           {"--transition", "S", "Play 'from', overlap for S seconds, then play 'to'",
            [&](Text text) { timing.transition = read_number(text); }}}};
}

OptionGroup output_options(ExportOptions& options) {
  EncoderOptions& encoder = options.encoder;
  const std::vector<std::string> codecs = {"h264", "h265", "av1", "vp9", "prores", "png"};
  return {
      "Output",
      {{"-o,--output", "FILE",
        ".png .jpg .exr .gif .apng .webp .mp4 .webm .mov .wav .rgba,\n"
        "frames/%04d.png, name_strip8.png, or - for raw RGBA",
        [&](Text text) { options.output = text; }, false, true},
       {"--background", "COLOR", "What shows through; default: nothing if the format allows",
        [&](Text text) { options.background = read_color(text); }},
       {"--aa", "N", "N x N samples a pixel",
        [&](Text text) { options.antialias = read_int(text); }},
       {"--motion-blur", "N", "N samples a frame",
        [&](Text text) { options.motion_blur = read_int(text); }},
       {"--sheet", "COLUMNS", "The frames as one sprite sheet, with its JSON beside it",
        [&](Text text) { options.sheet_columns = read_int(text); }},
       {"--quality", "N", "1 to 100", [&](Text text) { encoder.quality = read_int(text); }},
       with_choices({"--codec", "NAME", joined(codecs), [&](Text text) { encoder.codec = text; }},
                    codecs),
       {"--depth", "BITS", "A channel: 16 for PNG or half-float EXR, 10 for video",
        [&](Text text) { encoder.depth = read_int(text); }},
       {"--dither", "", "Hide banding in smooth gradients; the default for GIF",
        [&](Text) { encoder.dither = true; }},
       {"--no-dither", "", "A smaller GIF", [&](Text) { encoder.dither = false; }}}};
}

OptionGroup farm_options(ExportOptions& options) {
  const auto set_shard = [&](Text text) {
    const std::vector<int> numbers = read_ints(text, "I/N", '/');
    options.shard = {numbers[0], numbers[1]};
  };
  const auto set_region = [&](Text text) {
    const std::vector<int> numbers = read_ints(text, "X,Y,W,H");
    options.region = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  };
  return {"Sharing the work",
          {{"--shard", "I/N", "Only the I-th of N shares of the frames, from 1", set_shard},
           {"--skip-existing", "", "Resume a numbered sequence",
            [&](Text) { options.skip_existing = true; }},
           {"--region", "X,Y,W,H", "Only this part of the frame", set_region}}};
}

OptionGroup debug_options(RenderRequest& request) {
  const auto set_range = [&](Text text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) throw UsageError("expected A,B");
    request.range = {static_cast<float>(read_number(text.substr(0, comma))),
                     static_cast<float>(read_number(text.substr(comma + 1)))};
    if (request.range->low == request.range->high) throw UsageError("A and B must differ");
  };
  return {"Debugging",
          {{"--show", "WHAT", "Draw a value instead: NAME, NAME@LINE, [FILE:]LINE, @cost or @nan",
            [&](Text text) { request.show = text; }},
           {"--range", "A,B", "The values drawn as black and white; default 0,1", set_range},
           {"--pass", "NAME", "The pass, layer or buffer that has the value",
            [&](Text text) { request.pass = text; }}}};
}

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
  Settings& settings = request->settings;
  return {.name = "render",
          .summary = "Draw a picture, an animation or a video",
          .groups = {{"Input", {input_option(request->input)}},
                     output_options(request->options),
                     picture_options(settings),
                     time_options(request->options.timing),
                     reading_options(settings),
                     farm_options(request->options),
                     debug_options(*request),
                     backend_options(settings),
                     message_options(settings)},
          .examples = render_examples,
          .run = [request] { return render(*request); }};
}

}  // namespace whorl::cli
