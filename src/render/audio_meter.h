#pragma once

#include <atomic>

#include "media/sound_reader.h"
#include "render/moment.h"
#include "render/player.h"
#include "render/spectrum.h"

namespace whorl::render {

/// Measures the soundtrack, for the expressions that follow it.
class AudioMeter {
 public:
  /// `audio` has sound, and must outlive this.
  AudioMeter(const BoundClip& audio, const std::atomic<bool>* cancel);

  /// Of the sound around this time, whichever times were asked for before. Throws Failure.
  AudioLevels levels_at(double seconds);

 private:
  const BoundClip& audio_;
  media::SoundReader reader_;
  Spectrum spectrum_;
};

}  // namespace whorl::render
