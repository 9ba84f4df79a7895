#include "media/soundtrack.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::media {
namespace {

/// Two fades of this shape add up to a constant power.
float gain_at(const PlayedClip& played, double seconds) {
  if (seconds < played.from || seconds >= played.until) return 0;
  double power = 1;
  if (played.fade_in > 0) power = std::min(power, (seconds - played.from) / played.fade_in);
  if (played.fade_out > 0) power = std::min(power, (played.until - seconds) / played.fade_out);
  return static_cast<float>(std::sqrt(power));
}

/// Fills `samples` from the output's sample `first`. Each repeat starts at its picture's time, and
/// is cut or padded to its picture's length.
void read_played(const PlayedClip& played, SoundReader& reader, SoundFormat format,
                 std::int64_t first, std::span<float> samples) {
  const double period = played.clip.duration * format.rate;
  const bool repeats = played.loops && period >= 1;
  for (std::int64_t place = first + std::llround(played.start * format.rate); !samples.empty();) {
    std::int64_t count = std::ssize(samples) / format.channels;
    double repeat_start = 0;
    if (place < 0) {
      count = std::min(count, -place);
      std::ranges::fill(samples.first(count * format.channels), 0.0F);
    } else {
      if (repeats) {
        repeat_start = period * std::floor((static_cast<double>(place) + 0.5) / period);
        count = std::clamp<std::int64_t>(std::llround(repeat_start + period) - place, 1, count);
      }
      reader.read(place - std::llround(repeat_start), samples.first(count * format.channels));
    }
    place += count;
    samples = samples.subspan(count * format.channels);
  }
}

}  // namespace

SoundFormat Mix::format() const {
  constexpr int highest_rate = 192000;
  SoundFormat best{.rate = 0, .channels = drawn ? 2 : 1};
  for (const MixPart& part : parts) {
    best.rate = std::max(best.rate, std::min(part.track.sample_rate, highest_rate));
    best.channels = std::max(best.channels, part.track.channels);
  }
  if (drawn) best.rate = sample_rate;
  // Every codec takes 5.1 and 7.1.
  if (best.channels > 2) best.channels = best.channels > 6 ? 8 : 6;
  return best;
}

Mixer::Mixer(Mix mix, const std::atomic<bool>* cancel)
    : mix_(std::move(mix)), format_(mix_.format()), cancel_(cancel), readers_(mix_.parts.size()) {}

std::span<const float> Mixer::play(std::int64_t count) {
  sum_.assign(count * format_.channels, 0);
  for (std::size_t i = 0; i < mix_.parts.size(); ++i) add_part(i, count);
  if (mix_.drawn) add_drawn(count);
  position_ += count;
  return sum_;
}

void Mixer::add_part(std::size_t index, std::int64_t count) {
  const auto& [played, track] = mix_.parts[index];
  const auto seconds_at = [&](std::int64_t i) {
    return static_cast<double>(position_ + i) / format_.rate;
  };
  std::optional<SoundReader>& reader = readers_[index];
  if (seconds_at(count) <= played.from || seconds_at(0) >= played.until) return reader.reset();
  if (!reader) reader.emplace(played.clip.file, track, format_, cancel_);
  part_.resize(sum_.size());
  read_played(played, *reader, format_, position_, part_);
  for (std::int64_t i = 0; i < count; ++i) {
    const float gain = gain_at(played, seconds_at(i));
    for (std::int64_t at = i * format_.channels; at < (i + 1) * format_.channels; ++at) {
      sum_[at] += gain * part_[at];
    }
  }
}

void Mixer::add_drawn(std::int64_t count) {
  part_.resize(2 * count);
  mix_.drawn(position_, part_);
  for (std::int64_t i = 0; i < 2 * count; ++i) sum_[i / 2 * format_.channels + i % 2] += part_[i];
}

}  // namespace whorl::media
