#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "media/clip.h"
#include "media/sound_reader.h"

// Sound is mixed here, sample by sample, so that loops and joins keep exactly to the picture.

namespace whorl::media {

/// Fills left and right pairs, from -1 to 1, from a sample counted from the output's start.
using DrawSound = std::function<void(std::int64_t first_sample, std::span<float> stereo)>;

/// A clip's place in the output. Times are seconds from the output's start.
struct PlayedClip {
  Clip clip;
  double start = 0;  ///< Seconds into the clip at the output's start. Below 0, it waits that long.
  bool loops = true;
  /// It is heard only between these two.
  double from = -std::numeric_limits<double>::infinity();
  double until = std::numeric_limits<double>::infinity();
  double fade_in = 0;  ///< Seconds after `from`.
  double fade_out = 0;
};

struct MixPart {
  PlayedClip played;
  Track track;
};

/// All that is heard on one sound track of a video.
struct Mix {
  std::vector<MixPart> parts;
  DrawSound drawn;

  /// The best that any part has.
  [[nodiscard]] SoundFormat format() const;
};

/// All that a video holds beside its pictures.
struct Soundtrack {
  std::vector<Mix> mixes;
  /// The one clip that is filtered, whose subtitles, chapters and tags are kept.
  std::optional<PlayedClip> original;
};

/// Plays a mix from its start.
class Mixer {
 public:
  Mixer(Mix mix, const std::atomic<bool>* cancel);

  [[nodiscard]] SoundFormat format() const { return format_; }
  /// How many samples of each channel have been played.
  [[nodiscard]] std::int64_t position() const { return position_; }

  /// The next samples, with the channels interleaved. They last until the next call. Throws
  /// Failure.
  std::span<const float> play(std::int64_t count);

 private:
  void add_part(std::size_t index, std::int64_t count);
  void add_drawn(std::int64_t count);

  Mix mix_;
  SoundFormat format_;
  const std::atomic<bool>* cancel_;
  std::vector<std::optional<SoundReader>> readers_;  ///< By part, while it plays.
  std::int64_t position_ = 0;
  std::vector<float> sum_;
  std::vector<float> part_;
};

/// Stereo: 16-bit integers, or floats with a depth of 32.
void write_wav(const std::filesystem::path& path, const DrawSound& draw, double seconds, int depth);

}  // namespace whorl::media
