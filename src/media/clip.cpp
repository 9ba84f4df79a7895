#include "media/clip.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::media {
namespace {

/// Matroska, FLV and WebP round times to milliseconds, and the first may be rounded the other way.
constexpr double time_rounding = 0.00101;

bool keeps_rate(const std::vector<double>& times, double fps) {
  const double slack = std::min(time_rounding, 0.2 / fps);
  for (std::size_t i = 0; i < times.size(); ++i) {
    // The end is a rounded time plus a rounded length.
    const int roundings = i + 1 == times.size() ? 2 : 1;
    if (std::abs(times[i] - static_cast<double>(i) / fps) > roundings * slack) return false;
  }
  return true;
}

}  // namespace

double median_step(const std::vector<double>& times) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < times.size(); ++i) steps.push_back(times[i] - times[i - 1]);
  const auto middle = steps.begin() + (std::ssize(steps) - 1) / 2;
  std::ranges::nth_element(steps, middle);
  return *middle;
}

void VideoTrack::set_times(std::vector<double> starts_and_end, std::optional<double> stated_fps) {
  const auto count = static_cast<double>(starts_and_end.size() - 1);
  duration = starts_and_end.back();
  times = nullptr;
  const double average = count / duration;
  for (const double rate : {stated_fps.value_or(average), std::round(average), average}) {
    if (rate <= 0 || !keeps_rate(starts_and_end, rate)) continue;
    fps = rate;
    duration = count / rate;
    return;
  }
  fps = 1 / median_step(starts_and_end);
  times = std::make_shared<const std::vector<double>>(std::move(starts_and_end));
}

const Track* Clip::sound() const {
  const Track* chosen = nullptr;
  for (const Track& track : tracks) {
    if (track.kind != Track::Kind::sound) continue;
    if (chosen == nullptr || (track.is_default && !chosen->is_default)) chosen = &track;
  }
  return chosen;
}

}  // namespace whorl::media
