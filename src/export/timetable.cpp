#include "export/timetable.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/report.h"
#include "export/footage.h"

namespace whorl::exporting {
namespace {

constexpr double usual_fps = 30;
constexpr double usual_seconds = 5;
/// For an input that has no length of its own.
constexpr std::int64_t usual_sheet_frames = 16;

std::int64_t frames_in(double seconds, double fps) {
  return std::llround(std::clamp(seconds * fps, 1.0, 1e15));
}

/// The rate and length that the user's clips ask for.
struct Footage {
  std::optional<double> fps;
  std::optional<double> seconds;
  std::optional<double> soundtrack_seconds;
};

/// The first video sets the rate, or the fastest where they are joined. The longest clip sets the
/// length, and a sound texture counts only where it will be heard.
Footage footage_of(const render::Facts& facts, const Timing& timing, const Output& output) {
  Footage footage;
  for (const render::BoundClip& bound : facts.clips) {
    const bool seen = bound.clip.video && !bound.as_sound;
    if (!bound.from_user || !(seen || output.container)) continue;
    if (seen && (!footage.fps || timing.transition)) {
      footage.fps = std::max(footage.fps.value_or(0), bound.clip.video->fps);
    }
    // A crossfade needs footage from beyond the end.
    const double left = bound.clip.duration - bound.start - timing.start - timing.crossfade;
    if (left > 0) footage.seconds = std::max(footage.seconds.value_or(0), left);
  }
  if (facts.audio && !timing.transition) {
    const double left = facts.audio->clip.duration - facts.audio->start - timing.start;
    if (left > 0) footage.soundtrack_seconds = footage.seconds = left;
  }
  return footage;
}

struct Length {
  double seconds = usual_seconds;
  bool is_period = false;
  bool from_input = false;
};

/// How long the animation is when no option says.
Length natural_length(const Declarations& declared, const Footage& footage) {
  if (footage.soundtrack_seconds) return {*footage.soundtrack_seconds, false, true};
  if (declared.duration) return {*declared.duration, false, true};
  if (footage.seconds) return {*footage.seconds, false, true};
  if (declared.loop) return {*declared.loop, true, true};
  return {};
}

void fill_period(Timetable& timetable, double period, std::int64_t frames) {
  timetable.frames = frames;
  timetable.fps = static_cast<double>(frames) / period;
}

/// `timetable` holds the rate that is asked for, which fitting a period may change a little.
void apply_length_options(const Timing& timing, std::optional<std::int64_t> frames,
                          Timetable& timetable) {
  if (timing.loop) {
    const bool spread = frames && !timing.fps;
    fill_period(timetable, *timing.loop, spread ? *frames : frames_in(*timing.loop, timetable.fps));
  }
  if (timing.duration) timetable.frames = frames_in(*timing.duration, timetable.fps);
  if (frames) timetable.frames = frames;
}

void plan_sheet(const Timing& timing, const Output& output, Length natural, Timetable& timetable) {
  std::optional<std::int64_t> frames = timing.frames;
  if (output.strip_frames) frames = output.strip_frames;
  if (!frames && !timing.duration && !timing.loop) {
    timetable.frames =
        natural.from_input ? frames_in(natural.seconds, timetable.fps) : usual_sheet_frames;
    if (natural.is_period) fill_period(timetable, natural.seconds, *timetable.frames);
    return;
  }
  apply_length_options(timing, frames, timetable);
  if (timing.fps || timing.loop || !frames) return;
  if (timing.duration || natural.from_input) {
    fill_period(timetable, timing.duration.value_or(natural.seconds), *frames);
  }
}

/// Keeps the length, with fewer frames.
void limit_rate(const Output& output, const render::Facts& facts, const Monitor& monitor,
                Timetable& timetable) {
  if (!output.highest_fps || timetable.fps <= *output.highest_fps) return;
  if (timetable.frames == 1) return;
  if (facts.standard_input) {
    throw Failure(
        Code::limit,
        fmt::format("a {} has a limit of {} frames a second, so send standard input no faster",
                    output.ending, *output.highest_fps));
  }
  note(monitor, Code::adjusted,
       fmt::format("viewers play a {} at no more than {} frames a second, so that is its rate",
                   output.ending, *output.highest_fps));
  const double seconds = static_cast<double>(timetable.frames.value()) / timetable.fps;
  const double frames = std::max(1.0, std::floor(seconds * *output.highest_fps + 1e-6));
  fill_period(timetable, seconds, static_cast<std::int64_t>(frames));
}

void check_length(const Timing& timing, const Timetable& timetable) {
  constexpr std::int64_t most_frames = 1'000'000'000;
  if (timetable.frames > most_frames) {
    throw Failure(Code::limit, fmt::format("{} frames are past the limit of {}", *timetable.frames,
                                           most_frames));
  }
  if (timing.crossfade == 0) return;
  const double seconds = static_cast<double>(timetable.frames.value_or(0)) / timetable.fps;
  if (timing.crossfade > seconds + 1e-9) {
    throw Failure(
        Code::invalid_option,
        fmt::format("a crossfade of {:g} s is longer than the animation, which lasts {:g} s",
                    timing.crossfade, seconds))
        .with({OptionId::crossfade});
  }
}

}  // namespace

std::int64_t Timetable::number(std::int64_t index) const {
  return std::llround(start * fps) + index;
}

FrameTime Timetable::at(std::int64_t index) const {
  FrameTime time = {start + static_cast<double>(index) / fps, fps, number(index), lone_progress};
  if (frames > 1) {
    time.progress = std::min(1.0, static_cast<double>(index) / static_cast<double>(*frames - 1));
  }
  if (index >= std::ssize(times)) return time;
  time.seconds = times[index];
  if (frames > 1) {
    time.progress = std::min(1.0, (times[index] - times[0]) / (times[*frames - 1] - times[0]));
  }
  return time;
}

FrameTime Timetable::at_number(std::int64_t frame) const {
  if (frame >= number(0)) return at(frame - number(0));
  return {static_cast<double>(frame) / fps, fps, frame, at(0).progress};
}

Timetable plan_timetable(const Timing& timing, const Output& output, const render::Facts& facts,
                         const Monitor& monitor) {
  if (facts.standard_input && timing.crossfade > 0) {
    throw Failure(
        Code::invalid_option,
        "a crossfade needs frames from two times at once, which standard input cannot give")
        .with({OptionId::crossfade});
  }
  const bool still = output.layout == Layout::still;
  const Footage footage = still ? Footage{} : footage_of(facts, timing, output);
  const Length natural = natural_length(facts.declared, footage);
  Timetable timetable{
      .start = timing.start,
      .fps = timing.fps.value_or(facts.declared.fps.value_or(footage.fps.value_or(usual_fps)))};

  if (output.layout == Layout::sheet) {
    plan_sheet(timing, output, natural, timetable);
  } else if (timing.frames || timing.duration || timing.loop) {
    apply_length_options(timing, timing.frames, timetable);
  } else if (facts.standard_input && !still) {
    timetable.frames = std::nullopt;
  } else if (still || (output.format == Format::raw && !footage.seconds && !timing.transition)) {
    timetable.frames = 1;
  } else {
    timetable.frames = frames_in(natural.seconds, timetable.fps);
    if (natural.is_period) fill_period(timetable, natural.seconds, *timetable.frames);
  }
  if (!follow_uneven_clips(timing, output, facts, timing.duration.value_or(natural.seconds),
                           monitor, timetable)) {
    limit_rate(output, facts, monitor, timetable);
  }
  check_length(timing, timetable);

  const auto last = static_cast<double>(frames_in(natural.seconds, timetable.fps) - 1);
  timetable.lone_progress =
      std::clamp(static_cast<double>(timetable.number(0)) / std::max(last, 1.0), 0.0, 1.0);
  return timetable;
}

}  // namespace whorl::exporting
