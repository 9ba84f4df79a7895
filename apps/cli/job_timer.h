#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

namespace whorl::cli {

/// Cancels each of many jobs when its own time is up, and all of them on an interruption. A
/// job that has not stopped a moment after its time is abandoned.
class JobTimer {
  using Clock = std::chrono::steady_clock;
  struct Entry {
    std::optional<Clock::time_point> deadline;
    std::function<void()> on_abandoned;
    std::atomic<bool> cancel = false;
    bool is_abandoned = false;
  };

 public:
  /// One job's place, for as long as it runs.
  class Ticket {
   public:
    /// `on_abandoned` is called on the timer's thread, and must not use the timer.
    Ticket(JobTimer& timer, std::optional<double> seconds, std::function<void()> on_abandoned);
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket();

    /// For Monitor::cancel.
    [[nodiscard]] const std::atomic<bool>& cancel() const { return entry_->cancel; }

    /// Stops the clock. Returns false if the job has been abandoned already.
    [[nodiscard]] bool finish();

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
