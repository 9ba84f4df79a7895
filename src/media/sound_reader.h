#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "media/input.h"

namespace whorl::os {
class Process;
}

namespace whorl::media {

constexpr int sample_rate = 44100;

/// A clip's sound, mixed to one channel at `sample_rate` and streamed in constant memory.
class SoundReader {
 public:
  /// `clip` has sound. With `channel`, that one is read in place of the mix. Nothing is started
  /// until the first read.
  SoundReader(Clip clip, const std::atomic<bool>* cancel, std::optional<int> channel = {});
  SoundReader(SoundReader&&) noexcept;
  SoundReader& operator=(SoundReader&&) noexcept;
  ~SoundReader();

  /// Fills `samples`, from -1 to 1, starting at sample `first`; silence outside the clip. Reads may
  /// overlap. One that starts over a second before the last starts the decoder again.
  /// Throws Failure.
  void read(std::int64_t first, std::span<float> samples);

 private:
  void decode_more();

  Clip clip_;
  const std::atomic<bool>* cancel_;
  std::optional<int> channel_;
  std::unique_ptr<os::Process> decoder_;
  bool ended_ = false;
  std::int64_t window_start_ = 0;
  std::vector<float> window_;
};

}  // namespace whorl::media
