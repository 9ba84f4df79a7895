#include "workers.h"

#include <algorithm>
#include <chrono>
#include <system_error>

namespace whorl::cli {

void Workers::run(int count, const std::function<void(Worker&)>& work) {
  std::unique_lock lock(mutex_);
  while (true) {
    std::erase_if(workers_, [](const Worker& worker) { return worker.has_ended; });
    try {
      while (is_work_left_ && count_of(false) < count) start(work);
    } catch (const std::system_error&) {
      workers_.pop_back();
      if (count_of(false) == 0) throw;
    }
    if (count_of(false) == 0) return;
    changed_.wait(lock);
  }
}

void Workers::start(const std::function<void(Worker&)>& work) {
  Worker& worker = workers_.emplace_back();
  worker.thread = std::jthread([this, &worker, work] {
    work(worker);
    const std::scoped_lock lock(mutex_);
    if (!worker.is_abandoned) is_work_left_ = false;
    worker.has_ended = true;
    changed_.notify_all();
  });
}

void Workers::abandon(Worker& worker) {
  const std::scoped_lock lock(mutex_);
  worker.is_abandoned = true;
  changed_.notify_all();
}

bool Workers::wait_for_room(const std::atomic<bool>& cancel) {
  constexpr int most_abandoned = 8;
  constexpr std::chrono::milliseconds interval(20);
  std::unique_lock lock(mutex_);
  while (count_of(true) >= most_abandoned) {
    if (cancel) return false;
    changed_.wait_for(lock, interval);
  }
  return true;
}

bool Workers::has_abandoned() {
  const std::scoped_lock lock(mutex_);
  return count_of(true) > 0;
}

std::ptrdiff_t Workers::count_of(bool abandoned) const {
  return std::ranges::count(workers_, abandoned, &Worker::is_abandoned);
}

}  // namespace whorl::cli
