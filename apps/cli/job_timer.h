#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

namespace whorl::cli {

/// Cancels each of many jobs when its own time is up, and all of them on an interruption.
class JobTimer {
  using Clock = std::chrono::steady_clock;
  struct Entry {
    std::optional<Clock::time_point> deadline;
    std::atomic<bool> cancel = false;
  };

 public:
  /// One job's place, for as long as it runs.
  class Ticket {
   public:
    Ticket(JobTimer& timer, std::optional<double> seconds);
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket();

    /// For Monitor::cancel.
    [[nodiscard]] const std::atomic<bool>& cancel() const { return entry_->cancel; }

   private:
    JobTimer& timer_;
    std::list<Entry>::iterator entry_;
  };

 private:
  void watch(const std::stop_token& stop);

  std::mutex mutex_;
  std::list<Entry> entries_;
  std::jthread thread_{[this](const std::stop_token& stop) { watch(stop); }};
};

}  // namespace whorl::cli
