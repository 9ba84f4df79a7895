#pragma once

#include <optional>
#include <span>
#include <vector>

#include "backend/backend.h"
#include "graph/texture_input.h"
#include "media/image.h"
#include "media/sound_reader.h"

namespace whorl::render {

/// How many of the latest samples a sound texture is made from.
std::size_t sound_history();

/// `clip` is empty for silence.
backend::TextureShape sound_texture_shape(const SoundLayout& layout,
                                          const std::optional<media::Clip>& clip);

/// What a browser's analyser gives for one channel after `samples`, with the row at v = 0 first.
/// There are sound_history() samples, at 44,100 a second. The spectrum is smoothed over them
/// alone, so a frame does not depend on which frames were drawn before it.
media::Image sound_texture(const SoundLayout& layout, std::span<const float> samples);

/// Turns a clip's sound, or silence, into a texture for any moment.
class SoundAnalyser {
 public:
  SoundAnalyser(const SoundLayout& layout, const std::optional<media::Clip>& clip,
                const std::atomic<bool>* cancel);

  /// The texture just before this sample. Throws Failure.
  media::Image texture_at(std::int64_t sample);

 private:
  std::vector<float> samples_before(std::int64_t sample, std::size_t count, std::size_t reader);
  media::Image amplitudes_at(std::int64_t sample);

  SoundLayout layout_;
  backend::TextureShape shape_;
  std::vector<media::SoundReader> readers_;  ///< One for each channel that has a row, or the mix.
  // For amplitudes, which follow from all the readings before them.
  std::int64_t reading_ = 0;
  std::vector<double> smoothed_;
  std::vector<double> sums_;
};

}  // namespace whorl::render
