#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

#include "backend/gpu/device.h"

namespace whorl::gpu {

/// A device on a thread of its own. So any thread may draw, and the driver never touches a caller's
/// current context or floating-point mode.
class Context {
 public:
  /// Throws Failure where there is no device.
  Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  [[nodiscard]] const Abilities& abilities() const { return device_->abilities; }

  /// Runs `work` on the device's thread, in its turn, and waits. Throws what it throws, or Failure
  /// if the driver found fault. `work` must not call this in turn.
  void run(const std::function<void(const Device&)>& work);

  /// The same for a destructor, which has no one to tell of a fault.
  void clean_up(const std::function<void(const Functions&)>& work);

 private:
  /// A thread that runs what it is given, in order.
  class Worker {
   public:
    Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void run(const std::function<void()>& work);

   private:
    void add(std::packaged_task<void()> task);
    void serve();

    std::mutex mutex_;
    std::condition_variable added_;
    std::deque<std::packaged_task<void()>> tasks_;  ///< An empty one ends the thread.
    std::thread thread_;
  };

  Worker worker_;
  std::unique_ptr<Device> device_;
};

/// Deletes OpenGL objects when it goes, even if its owner's constructor throws.
class Deleter {
 public:
  Deleter(std::shared_ptr<Context> context, std::function<void(const Functions&)> work)
      : context_(std::move(context)), work_(std::move(work)) {}
  Deleter(const Deleter&) = delete;
  Deleter& operator=(const Deleter&) = delete;
  ~Deleter() { context_->clean_up(work_); }

 private:
  std::shared_ptr<Context> context_;
  std::function<void(const Functions&)> work_;
};

}  // namespace whorl::gpu
