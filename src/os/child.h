#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace whorl::os {

/// A child process that cannot outlive this one, however this one ends, and whose memory counts
/// against the current job's limit.
///
/// Linux kills a child when the thread that started it ends, and a job's threads come and go. So
/// each child has a thread of its own, which starts it and then watches its memory.
class Child {
 public:
  /// Runs the program that `words` name, with `streams` as its descriptors 0, 1, 2 and so on, and
  /// no others. Throws std::system_error if it cannot be started.
  Child(std::vector<std::string> words, const std::vector<int>& streams);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Kills it, unless it has been waited for.
  ~Child();

  void kill() const;
  /// Returns its status once it has ended. Throws Failure if it was killed for its memory.
  int wait();

 private:
  struct Keeper {
    std::mutex mutex;
    std::condition_variable changed;
    bool has_ended = false;
    std::exception_ptr failure;
    std::thread thread;
  };

  void watch_memory(const std::string& name);
  int reap();

  pid_t parent_;
  pid_t id_ = 0;
  std::unique_ptr<Keeper> keeper_ = std::make_unique<Keeper>();
};

}  // namespace whorl::os
