#include "export/footage.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "base/report.h"
#include "render/moment.h"

namespace whorl::exporting {
namespace {

/// Readers allow for times that were rounded to milliseconds, so they cannot tell closer ones
/// apart.
constexpr double shortest_frame = 0.002;
/// A pause is filled at the clip's usual rate, but bursts of pictures can make that any number.
constexpr double highest_filling_fps = 120;
/// Three hours at a thousand frames a second.
constexpr std::int64_t most_uneven_frames = 10'000'000;

/// The first time after `seconds` at which the clip shows another picture. Infinite if it never
/// does.
double next_picture_time(const render::BoundClip& bound, double seconds) {
  const media::VideoTrack& track = bound.clip.video.value();
  const double played = std::max(seconds + bound.start, 0.0) + render::time_tolerance;
  if (!bound.loops && played >= track.duration) return HUGE_VAL;
  const double within = std::fmod(played, track.duration);
  const double next = track.times ? *std::ranges::upper_bound(*track.times, within)
                                  : (std::floor(within * track.fps) + 1) / track.fps;
  return played - within + next - bound.start;
}

/// Adds frames up to `next`. A shader that moves by itself goes on moving while a picture pauses.
void add_times_until(double next, const render::Facts& facts, double step,
                     std::vector<double>& times) {
  const double now = times.back();
  const double parts = facts.animated ? std::max(std::floor((next - now) / step + 0.25), 1.0) : 1;
  if (static_cast<double>(times.size()) + parts > most_uneven_frames) {
    throw Failure(Code::limit, fmt::format("frames with uneven times are past the limit of {}",
                                           most_uneven_frames))
        .with({OptionId::fps, "F", "for a steady rate"});
  }
  for (int i = 1; i <= parts; ++i) times.push_back(std::lerp(now, next, i / parts));
}

}  // namespace

std::vector<const render::BoundClip*> seen_clips(const render::Facts& facts) {
  std::vector<const render::BoundClip*> clips;
  for (const render::BoundClip& bound : facts.clips) {
    if (bound.from_user && bound.clip.video && !bound.as_sound) clips.push_back(&bound);
  }
  return clips;
}

bool follow_uneven_clips(const Timing& timing, const Output& output, const render::Facts& facts,
                         double seconds, const Monitor& monitor, Timetable& timetable) {
  const std::vector<const render::BoundClip*> clips = seen_clips(facts);
  const bool steady = timing.fps || facts.declared.fps || timing.loop || timing.crossfade > 0 ||
                      facts.standard_input;
  if (steady || (output.layout != Layout::stream && output.layout != Layout::numbered) ||
      std::ranges::none_of(clips,
                           [](auto* bound) { return bound->clip.video->times != nullptr; })) {
    return false;
  }
  const double shortest = output.highest_fps ? 1 / *output.highest_fps : shortest_frame;
  const double step = std::max({1 / timetable.fps, 1 / highest_filling_fps, shortest});
  const double end = timing.frames ? HUGE_VAL : timing.start + seconds;
  std::vector<double> times = {timing.start};
  bool delayed = false;
  while (times.back() < end && std::ssize(times) <= timing.frames.value_or(INT64_MAX)) {
    const double now = times.back();
    double next = end;
    for (const auto* bound : clips) next = std::min(next, next_picture_time(*bound, now));
    if (std::isinf(next)) next = now + step;
    delayed |= next < std::min(now + shortest, end) - render::time_tolerance;
    next = std::max(next, now + shortest);
    add_times_until(next > end - shortest + render::time_tolerance ? end : next, facts, step,
                    times);
  }
  if (timing.frames) times.resize(*timing.frames + 1);
  if (delayed && output.highest_fps) {
    note(monitor, Code::adjusted,
         fmt::format("viewers play a {} at no more than {} frames a second, so pictures that come "
                     "faster are delayed or dropped",
                     output.ending, *output.highest_fps));
  }
  timetable.frames = std::ssize(times) - 1;
  timetable.times = std::move(times);
  return true;
}

void keep_color_detail(const render::Facts& facts, const Monitor& monitor, EncoderOptions& encoder,
                       Output& output) {
  // Asking for 8 bits is asking for video that plays anywhere.
  if (!output.container || encoder.depth == 8) return;
  const media::Codec& codec = media::find_codec(*output.container, encoder.codec);
  if (codec.usual_depth == codec.highest_depth) return;
  bool deep = false;
  for (const render::BoundClip* bound : seen_clips(facts)) {
    output.chroma = std::max(output.chroma, bound->clip.video->detail.chroma);
    deep |= bound->clip.video->detail.depth > codec.usual_depth;
  }
  if (encoder.depth || (!deep && output.chroma == media::Chroma::yuv420)) return;
  if (deep) {
    encoder.depth = codec.highest_depth;
    output.pixels = PixelFormat::rgba32f;
  }
  note(monitor, Code::report,
       fmt::format("the video keeps its clip's {}-bit {} colour, which some players cannot show",
                   encoder.depth.value_or(codec.usual_depth),
                   std::array{"4:2:0", "4:2:2", "4:4:4"}[static_cast<int>(output.chroma)]),
       {{OptionId::depth, "8", "for video that plays anywhere"}});
}

}  // namespace whorl::exporting
