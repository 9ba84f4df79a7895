#include "media/sound_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "media/ffmpeg.h"

namespace whorl::media {

SoundReader::SoundReader(Clip clip, const std::atomic<bool>* cancel, std::optional<int> channel)
    : clip_(std::move(clip)), cancel_(cancel), channel_(channel) {}
SoundReader::SoundReader(SoundReader&&) noexcept = default;
SoundReader& SoundReader::operator=(SoundReader&&) noexcept = default;
SoundReader::~SoundReader() = default;

void SoundReader::read(std::int64_t first, std::span<float> samples) {
  // Seeking is not exact to the sample, and decoding sound is quick, so it starts from the top.
  if (std::max<std::int64_t>(first, 0) < window_start_)
    *this = SoundReader(clip_, cancel_, channel_);
  const std::int64_t end = first + std::ssize(samples);
  while (!ended_ && window_start_ + std::ssize(window_) < end) {
    const std::int64_t stale =
        std::clamp<std::int64_t>(first - sample_rate - window_start_, 0, std::ssize(window_));
    window_.erase(window_.begin(), window_.begin() + stale);
    window_start_ += stale;
    decode_more();
  }
  for (std::int64_t i = first; i < end; ++i) {
    const std::int64_t place = i - window_start_;
    samples[i - first] = place >= 0 && place < std::ssize(window_) ? window_[place] : 0;
  }
}

void SoundReader::decode_more() {
  const std::string purpose = fmt::format("decode the sound of '{}'", clip_.file.string());
  if (!decoder_) {
    FfmpegCommand command("ffmpeg", cancel_);
    command.add_input(clip_.file);
    // A limit of 1 makes the mix an average, where floats would otherwise get a louder one.
    command.add({"-map", "0:a:0", "-af",
                 (channel_ ? fmt::format("pan=mono|c0=c{},", *channel_) : "") +
                     fmt::format("aresample={}:rematrix_maxval=1:async=1:first_pts=0", sample_rate),
                 "-ac", "1", "-f", "f32le", "pipe:1"});
    decoder_ = command.start(purpose);
  }
  constexpr std::size_t block = sample_rate / 2;
  const std::size_t kept = window_.size();
  window_.resize(kept + block);
  const std::size_t count =
      decoder_->read(std::as_writable_bytes(std::span(window_).subspan(kept))) / sizeof(float);
  window_.resize(kept + count);
  ended_ = count < block;
  if (ended_) check_finished(std::exchange(decoder_, nullptr)->finish(), purpose);
}

}  // namespace whorl::media
