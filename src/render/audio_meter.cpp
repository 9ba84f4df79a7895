#include "render/audio_meter.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "render/feed.h"

namespace whorl::render {
namespace {

/// The usual crossovers of a three-band equaliser, in hertz.
constexpr double top_of_bass = 250;
constexpr double top_of_mid = 4000;

/// Together the readings weigh about 50 ms of sound evenly, so no beat falls between two frames.
constexpr std::size_t meter_readings = 3;
constexpr std::size_t meter_hop = 735;

}  // namespace

AudioMeter::AudioMeter(const BoundClip& audio, const std::atomic<bool>* cancel)
    : audio_(audio), reader_(audio.clip, cancel) {}

AudioLevels AudioMeter::levels_at(double seconds) {
  std::vector<float> samples(Spectrum::window + (meter_readings - 1) * meter_hop);
  const double played = seconds_into(audio_.clip, seconds + audio_.start, audio_.loops);
  if (seconds + audio_.start >= 0) {
    reader_.read(std::llround(played * media::sample_rate) - std::ssize(samples) / 2, samples);
  }
  AudioLevels power;
  for (std::size_t reading = 0; reading < meter_readings; ++reading) {
    const std::vector<double> bins =
        spectrum_.magnitudes(std::span(samples).subspan(reading * meter_hop));
    for (std::size_t k = 0; k < bins.size(); ++k) {
      const double hertz = static_cast<double>(k) * media::sample_rate / Spectrum::window;
      double& band = hertz < top_of_bass  ? power.bass
                     : hertz < top_of_mid ? power.mid
                                          : power.treble;
      band += bins[k] * bins[k];
    }
  }
  // The bins hold half the power, and a sine's power is half the square of its amplitude.
  const auto amplitude = [](double sum) {
    return std::min(std::sqrt(4 * sum / (meter_readings * Spectrum::window_power)), 1.0);
  };
  return {amplitude(power.bass + power.mid + power.treble), amplitude(power.bass),
          amplitude(power.mid), amplitude(power.treble)};
}

}  // namespace whorl::render
