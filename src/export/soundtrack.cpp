#include "export/soundtrack.h"

#include <algorithm>
#include <cmath>

#include "media/sound_reader.h"

namespace whorl::exporting {

media::Soundtrack soundtrack_of(render::Player& player, const std::optional<Transition>& transition,
                                double start) {
  media::Soundtrack sound;
  for (const render::BoundClip& bound : player.facts().clips) {
    if (!bound.clip.sound() || !(bound.from_user || bound.as_sound)) continue;
    media::ClipSound clip{.clip = bound.clip, .start = bound.start + start, .loops = bound.loops};
    if (transition && (bound.sampler == transition->from || bound.sampler == transition->to)) {
      clip.fade = {.in = bound.sampler == transition->to,
                   .start = transition->start - start,
                   .length = transition->length};
    }
    // A clip that several samplers read is heard once.
    const bool heard = std::ranges::any_of(sound.clips, [&](const media::ClipSound& other) {
      return other.clip.file == clip.clip.file && other.start == clip.start;
    });
    if (!heard || clip.fade) sound.clips.push_back(std::move(clip));
  }
  if (player.facts().sound_pass) {
    const std::int64_t skipped = std::llround(start * media::sample_rate);
    sound.drawn = [&player, skipped](std::int64_t first, std::span<float> stereo) {
      player.draw_sound(skipped + first, stereo);
    };
  }
  return sound;
}

}  // namespace whorl::exporting
