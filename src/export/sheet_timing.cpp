#include "export/sheet_timing.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include "base/report.h"
#include "export/sheet_file.h"
#include "export/sheet_layout.h"

namespace whorl::exporting {
namespace {

/// The frames of the animation that is filtered, unless the options ask for other moments.
std::optional<Timetable> frames_of_image(const Plan& plan) {
  const Timing& timing = plan.options.timing;
  const std::optional<TextureSource>& image = plan.render.image;
  if (!image || image->start != 0 || timing.start != 0 || timing.duration || timing.loop ||
      timing.transition || timing.crossfade > 0) {
    return std::nullopt;
  }
  for (const render::BoundClip& bound : plan.facts.clips) {
    if (bound.clip.file != image->file || !bound.clip.video || !bound.clip.video->open) continue;
    const media::VideoTrack& track = *bound.clip.video;
    const std::int64_t frames =
        track.times ? std::ssize(*track.times) - 1 : std::llround(track.duration * track.fps);
    if (timing.fps.value_or(track.fps) != track.fps || timing.frames.value_or(frames) != frames ||
        plan.output.strip_frames.value_or(frames) != frames) {
      return std::nullopt;
    }
    return Timetable{.fps = track.fps,
                     .frames = frames,
                     .times = track.times ? *track.times : std::vector<double>()};
  }
  return std::nullopt;
}

/// Keeps the length, with fewer frames.
void fit_in_texture(const Plan& plan, Timetable& timetable) {
  const ExportOptions& options = plan.options;
  if (options.timing.frames || options.timing.fps || plan.output.strip_frames) return;
  const auto padded = [&](std::int64_t side) {
    return static_cast<int>(
        std::min<std::int64_t>(side * options.scale + 2 * options.padding, INT_MAX));
  };
  const Size cell = {padded(plan.region.size.width), padded(plan.region.size.height)};
  const std::int64_t most = most_cells(options.sheet_columns.value_or(INT_MAX), cell, plan.output);
  const std::int64_t frames = timetable.frames.value();
  if (frames <= most) return;
  const double seconds = timetable.times.empty() ? static_cast<double>(frames) / timetable.fps
                                                 : timetable.times.back() - timetable.times.front();
  timetable = {
      .start = timetable.start, .fps = static_cast<double>(most) / seconds, .frames = most};
  note(
      plan.render.monitor, Code::adjusted,
      fmt::format("the sheet has {} frames, {:.3g} a second, since more would not fit in a texture",
                  most, timetable.fps),
      {{OptionId::size, "WxH", "for smaller cells"},
       {OptionId::duration, "S", "for a shorter part"}});
}

}  // namespace

Timetable plan_sheet_timetable(Plan& plan) {
  if (std::optional<Timetable> own = frames_of_image(plan)) return std::move(*own);
  if (plan.source_sheet != nullptr && !plan.source_sheet->tags.empty()) {
    note(plan.render.monitor, Code::adjusted,
         "the new sheet has other frames than the one that is filtered, so it does not keep its "
         "tags");
  }
  plan.source_sheet = nullptr;
  Timetable timetable =
      plan_timetable(plan.options.timing, plan.output, plan.facts, plan.render.monitor);
  fit_in_texture(plan, timetable);
  return timetable;
}

}  // namespace whorl::exporting
