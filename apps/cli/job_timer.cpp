#include "job_timer.h"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "interruption.h"

namespace whorl::cli {

JobTimer::Ticket::Ticket(JobTimer& timer, std::optional<double> seconds,
                         std::function<void()> on_abandoned)
    : timer_(timer) {
  const std::scoped_lock lock(timer.mutex_);
  entry_ = timer.entries_.emplace(timer.entries_.end());
  if (!seconds) return;
  entry_->on_abandoned = std::move(on_abandoned);
  // The clock counts nanoseconds in 64 bits.
  const std::chrono::duration<double> length(std::min(*seconds, 1e9));
  entry_->deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(length);
}

JobTimer::Ticket::~Ticket() {
  const std::scoped_lock lock(timer_.mutex_);
  timer_.entries_.erase(entry_);
}

bool JobTimer::Ticket::finish() {
  const std::scoped_lock lock(timer_.mutex_);
  entry_->deadline.reset();
  return !entry_->is_abandoned;
}

void JobTimer::watch(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds interval(20);
  constexpr auto grace =
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(grace_seconds));
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  while (!stopped.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
    for (Entry& entry : entries_) {
      if (cancelled()) entry.cancel = true;
      if (!entry.deadline || entry.is_abandoned || Clock::now() < *entry.deadline) continue;
      if (!entry.cancel.exchange(true)) {
        entry.deadline = Clock::now() + grace;
      } else if (!cancelled()) {
        entry.is_abandoned = true;
        entry.on_abandoned();
      }
    }
  }
}

}  // namespace whorl::cli
