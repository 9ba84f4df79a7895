#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace whorl::cli {

/// The threads of a batch. A thread cannot be killed, so one that is stuck in generating code, or
/// on a pipe, is abandoned, and another takes its place.
class Workers {
 public:
  struct Worker {
    bool is_abandoned = false;
    bool has_ended = false;
    std::jthread thread;
  };

  /// Runs `work` on `count` threads, until all but the abandoned have returned. `work` returns
  /// when there is no more to do, or once it finds itself abandoned. Throws std::system_error if
  /// not even one thread can be started.
  void run(int count, const std::function<void(Worker&)>& work);

  void abandon(Worker& worker);

  /// Waits until so few abandoned threads are left that one more could be borne. Returns false if
  /// `cancel` comes first.
  [[nodiscard]] bool wait_for_room(const std::atomic<bool>& cancel);

  /// While it is true, the destructor would wait.
  [[nodiscard]] bool has_abandoned();

 private:
  void start(const std::function<void(Worker&)>& work);
  [[nodiscard]] std::ptrdiff_t count_of(bool abandoned) const;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_work_left_ = true;
  std::list<Worker> workers_;
};

}  // namespace whorl::cli
