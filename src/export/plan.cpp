#include "export/plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/report.h"
#include "export/pixel_art.h"
#include "export/sheet_timing.h"

namespace whorl::exporting {
namespace {

Region region_of(const ExportOptions& options, Size frame) {
  const auto [origin, size] = options.region.value_or(Region{.size = frame});
  if (size.width > frame.width - origin.x || size.height > frame.height - origin.y) {
    throw Failure(Code::invalid_option,
                  fmt::format("the region reaches outside the frame, which is {}x{}", frame.width,
                              frame.height))
        .with({OptionId::region});
  }
  return {origin, size};
}

std::optional<Color> background_of(const ExportOptions& options, const Output& output,
                                   const Declarations& declared) {
  const Color color = options.background.value_or(declared.background.value_or(Color{.alpha = 0}));
  if (output.holds_alpha) return color.alpha > 0 ? std::optional(color) : std::nullopt;
  return Color{color.red * color.alpha, color.green * color.alpha, color.blue * color.alpha, 1};
}

void check_format_holds(const Output& output, Size size) {
  if (output.format == Format::webp && std::max(size.width, size.height) > longest_webp_side) {
    throw Failure(Code::limit, fmt::format("{}x{} is past WebP's limit of {} pixels a side",
                                           size.width, size.height, longest_webp_side));
  }
}

void take_shard(Plan& plan) {
  const auto [index, count] = plan.options.shard;
  const std::optional<std::int64_t> frames = plan.timetable().frames;
  if (!frames) {
    if (count == 1) return;
    throw Failure(Code::invalid_option,
                  "standard input can be shared out only if its length is known")
        .with({OptionId::frames, "N", "to give it"});
  }
  plan.first = *frames * (index - 1) / count;
  plan.end = *frames * index / count;
  if (plan.frames() == 0) {
    note(plan.render.monitor, Code::report,
         "there are more shards than frames, and this one has none");
  }
}

}  // namespace

media::Stream Plan::stream() const {
  return {.path = options.output,
          .size = finished_size(),
          .format = output.pixels,
          .fps = timetable().fps,
          .frames = frames(),
          .opaque = facts.opaque || (background && background->alpha == 1),
          .options = options.encoder,
          .threads = render.threads,
          .monitor = render.monitor,
          .times = timetable().times_from(first),
          .chroma = output.chroma,
          .pixel_art = options.scale > 1 || options.palette.index() != 0};
}

Plan plan_export(const Request& request, const render::Facts& facts,
                 const std::optional<Transition>& transition) {
  const ExportOptions& options = request.options;
  const Output& output = request.output;
  const RenderOptions& render = request.render;
  Plan plan{request, facts, transition, region_of(options, facts.size),
            background_of(options, output, facts.declared)};
  if (transition)
    plan.facts.declared.duration = transition->pieces.back().end - options.timing.start;
  plan.exposure = {
      .timetable = output.layout == Layout::sheet
                       ? plan_sheet_timetable(plan)
                       : plan_timetable(options.timing, output, plan.facts, render.monitor),
      .antialias = options.antialias,
      .motion_blur = options.motion_blur,
      .crossfade = options.timing.crossfade,
      .background = facts.opaque ? std::nullopt : plan.background,
      .dither = options.encoder.dither == true && output.format != Format::gif,
      .high_range = output.format == Format::exr ||
                    (output.format == Format::raw && output.pixels == PixelFormat::rgba32f),
      .pixels = output.pixels};
  plan_pixel_art(plan);
  check_format_holds(output, plan.finished_size());
  take_shard(plan);
  return plan;
}

}  // namespace whorl::exporting
