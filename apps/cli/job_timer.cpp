#include "job_timer.h"

#include <algorithm>
#include <condition_variable>

#include "interruption.h"

namespace whorl::cli {

JobTimer::Ticket::Ticket(JobTimer& timer, std::optional<double> seconds) : timer_(timer) {
  const std::scoped_lock lock(timer.mutex_);
  entry_ = timer.entries_.emplace(timer.entries_.end());
  if (!seconds) return;
  // The clock counts nanoseconds in 64 bits.
  const std::chrono::duration<double> length(std::min(*seconds, 1e9));
  entry_->deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(length);
}

JobTimer::Ticket::~Ticket() {
  const std::scoped_lock lock(timer_.mutex_);
  timer_.entries_.erase(entry_);
}

void JobTimer::watch(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds interval(20);
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  while (!stopped.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
    for (Entry& entry : entries_) {
      if (cancelled() || (entry.deadline && Clock::now() >= *entry.deadline)) entry.cancel = true;
    }
  }
}

}  // namespace whorl::cli
