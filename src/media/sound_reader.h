#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "media/clip.h"

namespace whorl::os {
class Process;
}

namespace whorl::media {

/// That of the sound which shaders read and make.
constexpr int sample_rate = 44100;

struct SoundFormat {
  int rate = sample_rate;
  int channels = 1;                 ///< 1, 2, 6 or 8.
  std::optional<int> only_channel;  ///< For one channel: which to read, in place of their mix.
};

/// One sound track, streamed in constant memory.
class SoundReader {
 public:
  /// Nothing is started until the first read.
  SoundReader(std::filesystem::path file, Track track, SoundFormat format,
              const std::atomic<bool>* cancel);
  /// Reads one channel, or else the mix, of the track that a player would pick. `clip` has sound.
  SoundReader(const Clip& clip, const std::atomic<bool>* cancel, std::optional<int> channel = {});
  SoundReader(SoundReader&&) noexcept;
  SoundReader& operator=(SoundReader&&) noexcept;
  ~SoundReader();

  /// Fills `samples`, with the channels interleaved, from sample `first` of the clip. Outside the
  /// track they are silent. Going back a long way starts the decoder again. Throws Failure.
  void read(std::int64_t first, std::span<float> samples);

 private:
  void decode_more();

  std::filesystem::path file_;
  Track track_;
  SoundFormat format_;
  const std::atomic<bool>* cancel_;
  std::unique_ptr<os::Process> decoder_;
  bool ended_ = false;
  std::int64_t window_start_ = 0;  ///< How many floats were decoded before `window_`.
  std::vector<float> window_;
};

}  // namespace whorl::media
