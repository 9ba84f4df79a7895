#include "media/sound_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "media/ffmpeg.h"

namespace whorl::media {
namespace {

/// This many floats are kept after they were read: 20 s of stereo, so a short loop is decoded once.
constexpr std::int64_t kept_floats = 2 << 20;
constexpr std::size_t floats_in_block = 1 << 15;

std::string sound_filters(const Track& track, SoundFormat format) {
  // `async` fills gaps with silence. A limit of 1 makes a downmix an average, where floats would
  // otherwise get a louder one.
  std::string resample = fmt::format("aresample={}:async=1:rematrix_maxval=1", format.rate);
  // Before release 8, ffmpeg does not drop the padding of AAC in Matroska.
  if (track.has_padding) resample += ":first_pts=0";
  if (format.only_channel) return fmt::format("pan=mono|c0=c{},{}", *format.only_channel, resample);
  // Players give mono to both speakers at full level, where ffmpeg would lower it by 3 dB.
  if (track.channels == 1 && format.channels == 2) return resample + ",pan=stereo|c0=c0|c1=c0";
  return fmt::format("{},aformat=channel_layouts={}c", resample, format.channels);
}

}  // namespace

SoundReader::SoundReader(std::filesystem::path file, Track track, SoundFormat format,
                         const std::atomic<bool>* cancel)
    : file_(std::move(file)), track_(std::move(track)), format_(format), cancel_(cancel) {}
SoundReader::SoundReader(const Clip& clip, const std::atomic<bool>* cancel,
                         std::optional<int> channel)
    : SoundReader(clip.file, *clip.sound(), {.only_channel = channel}, cancel) {}
SoundReader::SoundReader(SoundReader&&) noexcept = default;
SoundReader& SoundReader::operator=(SoundReader&&) noexcept = default;
SoundReader::~SoundReader() = default;

void SoundReader::read(std::int64_t first, std::span<float> samples) {
  const std::int64_t begin = (first - std::llround(track_.start * format_.rate)) * format_.channels;
  const std::int64_t end = begin + std::ssize(samples);
  // Seeking is not exact to the sample, and decoding sound is quick, so it starts from the top.
  if (std::max<std::int64_t>(begin, 0) < window_start_) {
    *this = SoundReader(file_, track_, format_, cancel_);
  }
  while (!ended_ && window_start_ + std::ssize(window_) < end) {
    if (std::min(begin - window_start_, std::ssize(window_)) > 2 * kept_floats) {
      window_.erase(window_.begin(), window_.begin() + kept_floats);
      window_start_ += kept_floats;
    }
    decode_more();
  }
  for (std::int64_t i = begin; i < end; ++i) {
    const std::int64_t place = i - window_start_;
    samples[i - begin] = place >= 0 && place < std::ssize(window_) ? window_[place] : 0;
  }
}

void SoundReader::decode_more() {
  const std::string purpose = fmt::format("decode the sound of '{}'", file_.string());
  if (!decoder_) {
    FfmpegCommand command("ffmpeg", cancel_);
    if (track_.has_padding) command.add({"-copyts"});
    command.add_input(file_);
    command.add({"-map", fmt::format("0:{}", track_.stream), "-af", sound_filters(track_, format_),
                 "-ar", std::to_string(format_.rate), "-f", "f32le", "pipe:1"});
    decoder_ = command.start(purpose);
  }
  const std::size_t kept = window_.size();
  window_.resize(kept + floats_in_block);
  const std::size_t count =
      decoder_->read(std::as_writable_bytes(std::span(window_).subspan(kept))) / sizeof(float);
  window_.resize(kept + count);
  ended_ = count < floats_in_block;
  if (ended_) check_finished(std::exchange(decoder_, nullptr)->finish(), purpose);
}

}  // namespace whorl::media
