#include "export/soundtrack.h"

#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "export/footage.h"
#include "media/side_tracks.h"

namespace whorl::exporting {
namespace {

using media::PlayedClip;
using media::Track;

double first_second(const Plan& plan) { return plan.timetable().at(plan.first).seconds; }

PlayedClip played_clip(const Plan& plan, const render::BoundClip& bound) {
  const double start = first_second(plan);
  PlayedClip played{.clip = bound.clip, .start = bound.start + start, .loops = bound.loops};
  if (bound.until) played.until = *bound.until - start;
  if (!plan.transition) return played;
  const std::vector<Transition::Piece>& pieces = plan.transition->pieces;
  for (const Transition::Piece& piece : pieces) {
    if (piece.media.file != bound.clip.file || piece.media.start != bound.start) continue;
    played.from = piece.begin - start;
    played.until = piece.end - start;
    if (&piece != &pieces.front()) played.fade_in = plan.transition->overlap;
    if (&piece != &pieces.back()) played.fade_out = plan.transition->overlap;
  }
  return played;
}

/// A clip that several samplers read is heard once.
std::vector<PlayedClip> heard_clips(const Plan& plan) {
  std::vector<PlayedClip> clips;
  for (const render::BoundClip& bound : plan.facts.clips) {
    PlayedClip played = played_clip(plan, bound);
    const bool repeated = std::ranges::any_of(clips, [&](const PlayedClip& other) {
      return other.clip.file == played.clip.file && other.start == played.start;
    });
    if (!repeated && (bound.from_user || bound.as_sound)) clips.push_back(std::move(played));
  }
  return clips;
}

/// The user's video, if there is just one and its container can have tracks and tags.
std::optional<PlayedClip> original_of(const Plan& plan) {
  const std::vector<const render::BoundClip*> seen = seen_clips(plan.facts);
  if (seen.empty() || plan.transition) return std::nullopt;
  const render::BoundClip& first = *seen.front();
  const auto is_other = [&](const render::BoundClip* bound) {
    return bound->clip.file != first.clip.file || bound->start != first.start;
  };
  const std::string& container = first.clip.container;
  if (std::ranges::any_of(seen, is_other) || container.empty() || container == "gif" ||
      container == "apng") {
    return std::nullopt;
  }
  return played_clip(plan, first);
}

/// The original's sound tracks keep their order, and its default one is mixed with all the rest.
std::vector<media::Mix> mixes_of(const std::vector<PlayedClip>& clips,
                                 const std::optional<PlayedClip>& original,
                                 media::DrawSound drawn) {
  media::Mix main{.drawn = std::move(drawn)};
  const Track* usual = original ? original->clip.sound() : nullptr;
  if (usual != nullptr) main.parts.push_back({*original, *usual});
  for (const PlayedClip& played : clips) {
    const Track* track = played.clip.sound();
    const bool added = usual != nullptr && played.clip.file == original->clip.file &&
                       played.start == original->start;
    if (track != nullptr && !added) main.parts.push_back({played, *track});
  }
  if (usual == nullptr) {
    if (main.parts.empty() && !main.drawn) return {};
    return {main};
  }
  std::vector<media::Mix> mixes;
  for (const Track& track : original->clip.tracks) {
    if (track.kind != Track::Kind::sound) continue;
    const media::Mix alone = {.parts = {{*original, track}}};
    mixes.push_back(&track == usual ? main : alone);
  }
  return mixes;
}

/// The encoder answers for all but the sound of the original, since that depends on the container.
void note_lost_tracks(const media::Clip& clip, const media::Soundtrack& sound,
                      const Monitor& monitor) {
  const bool is_original = sound.original && sound.original->clip.file == clip.file;
  std::vector<std::string> lost;
  for (const Track& track : clip.tracks) {
    bool kept = track.kind != Track::Kind::sound && (is_original || !clip.video);
    for (const media::Mix& mix : sound.mixes) {
      for (const media::MixPart& part : mix.parts) {
        kept |= part.played.clip.file == clip.file && part.track.stream == track.stream;
      }
    }
    if (!kept) lost.push_back(track.description);
  }
  if (!is_original && clip.video && clip.has_chapters) lost.emplace_back("the chapters");
  media::note_not_kept(monitor, clip, lost);
}

}  // namespace

media::DrawSound drawn_sound(const Plan& plan, render::Player& player) {
  if (!plan.facts.sound_pass) return {};
  const std::int64_t skipped = std::llround(first_second(plan) * media::sample_rate);
  return [&player, skipped](std::int64_t first, std::span<float> stereo) {
    // While it waits for the sound's tiles, this thread must not start on a frame.
    tbb::this_task_arena::isolate([&] { player.draw_sound(skipped + first, stereo); });
  };
}

media::Soundtrack soundtrack_of(const Plan& plan, render::Player& player) {
  const std::vector<PlayedClip> clips = heard_clips(plan);
  media::Soundtrack sound{.original = original_of(plan)};
  sound.mixes = plan.facts.audio ? mixes_of({played_clip(plan, *plan.facts.audio)}, {}, {})
                                 : mixes_of(clips, sound.original, drawn_sound(plan, player));
  for (const PlayedClip& played : clips) note_lost_tracks(played.clip, sound, plan.render.monitor);
  return sound;
}

}  // namespace whorl::exporting
