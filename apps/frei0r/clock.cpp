#include "clock.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <vector>

namespace whorl::frei0r {
namespace {

constexpr double millisecond = 1e-3;
constexpr double default_duration = 5;
constexpr std::array usual_rates = {12.0, 15.0, 24 / 1.001, 24.0, 25.0, 30 / 1.001, 30.0,
                                    48.0, 50.0, 60 / 1.001, 60.0, 90.0, 100.0,      120.0};

/// Many containers, and FFmpeg's source, round times to whole milliseconds.
double rate_of(double step) {
  const auto error = [&](double rate) { return std::abs(1 / rate - step); };
  const double nearest = std::ranges::min(usual_rates, {}, error);
  const bool rounded = std::abs(std::remainder(step, millisecond)) < 1e-9;
  return error(nearest) < (rounded ? millisecond : 1e-6) ? nearest : 1 / step;
}

/// Undoes that rounding, so that a frame is the one that `whorl render` draws.
double snapped(double seconds, double fps) {
  const double exact = std::round(seconds * fps) / fps;
  return std::abs(exact - seconds) < 0.501 * millisecond ? exact : seconds;
}

}  // namespace

/// An editor that renders in parallel makes an instance for each thread, and none of them sees two
/// frames in a row. So they pool their times: the rate is the lowest that has a frame at each.
class Clock::ProjectRate {
 public:
  /// It is forgotten with the last instance, so the next project starts afresh.
  static std::shared_ptr<ProjectRate> shared() {
    static std::mutex mutex;
    static std::weak_ptr<ProjectRate> current;
    const std::scoped_lock lock(mutex);
    auto rate = current.lock();
    if (!rate) current = rate = std::make_shared<ProjectRate>();
    return rate;
  }

  void add(double seconds) {
    const auto has_no_frame_then = [](double time) {
      return [time](double rate) { return std::abs(std::remainder(time * rate, 1)) > 1e-5; };
    };
    const std::scoped_lock lock(mutex_);
    std::erase_if(candidates_, has_no_frame_then(seconds));
    informed_ |= has_no_frame_then(seconds)(1);
  }

  /// Nothing while every time has been a whole second, or if the rate is not a usual one.
  std::optional<double> fps() {
    const std::scoped_lock lock(mutex_);
    return informed_ && !candidates_.empty() ? std::optional(candidates_.front()) : std::nullopt;
  }

 private:
  std::mutex mutex_;
  std::vector<double> candidates_{usual_rates.begin(), usual_rates.end()};
  bool informed_ = false;
};

Clock::Clock(bool in_order)
    : in_order_(in_order), project_(in_order ? nullptr : ProjectRate::shared()) {}

void Clock::announce(double host_time) {
  if (project_) project_->add(host_time);
}

/// FFmpeg gives milliseconds to a source, and before release 8 to a filter too. Seconds are known
/// by the first step, since no video has under 0.67 or over 667 frames a second.
double Clock::seconds_of(double host_time, const ClockOptions& options) {
  if (options.unit || !in_order_) return host_time * options.unit.value_or(1);
  const auto unit_for = [](double step) { return std::abs(step) > 1.5 ? millisecond : 1; };
  if (!first_host_time_) first_host_time_ = host_time;
  if (!unit_ && host_time != *first_host_time_) unit_ = unit_for(host_time - *first_host_time_);
  const double unit = unit_.value_or(unit_for(host_time));
  first_seconds_ = *first_host_time_ * unit;
  return host_time * unit;
}

/// An editor jumps about, so its shortest step is one frame.
void Clock::learn_rate(double step) {
  if (step < millisecond / 2 || step > 1) return;
  if (!fps_ || (!in_order_ && step * *fps_ < 0.99)) fps_ = rate_of(step);
}

FrameTime Clock::next(double host_time, const ClockOptions& options) {
  const std::int64_t call = calls_++;
  FrameTime time;
  const double elapsed = is_lost(host_time)
                             ? static_cast<double>(call) / options.fps.value_or(time.fps)
                             : seconds_of(host_time, options);
  if (call > 0) learn_rate(std::abs(elapsed - last_seconds_));
  last_seconds_ = elapsed;

  const std::optional<double> pooled = project_ && !options.unit ? project_->fps() : std::nullopt;
  time.fps = options.fps.value_or(pooled.value_or(fps_.value_or(time.fps)));
  const double exact = snapped(elapsed, time.fps);
  time.seconds = options.start + exact;
  // Counting steps feedback once a frame, even where the rate varies or is slightly off.
  if (in_order_ && !options.fps) {
    time.frame = std::llround((options.start + first_seconds_) * time.fps) + call;
  }
  const double last = options.duration.value_or(default_duration) - 1 / time.fps;
  time.progress = last > 0 ? std::clamp(exact / last, 0.0, 1.0) : 0;
  return time;
}

}  // namespace whorl::frei0r
