#include "backend/gpu/context.h"

#include <cfenv>

namespace whorl::gpu {

Context::Context() {
  worker_.run([&] { device_ = Device::open(); });
}

Context::~Context() {
  worker_.run([&] { device_.reset(); });
}

void Context::run(const std::function<void(const Device&)>& work) {
  worker_.run([&] {
    work(*device_);
    device_->check();
  });
}

void Context::clean_up(const std::function<void(const Functions&)>& work) {
  worker_.run([&] { work(device_->gl); });
}

Context::Worker::Worker() : thread_(&Worker::serve, this) {}

Context::Worker::~Worker() {
  add({});
  thread_.join();
}

void Context::Worker::run(const std::function<void()>& work) {
  std::packaged_task<void()> task(std::cref(work));
  std::future<void> done = task.get_future();
  add(std::move(task));
  done.get();
}

void Context::Worker::add(std::packaged_task<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  added_.notify_one();
}

void Context::Worker::serve() {
  // A thread inherits its maker's mode, which may trap or round in ways that no driver expects.
  std::fesetenv(FE_DFL_ENV);
  while (true) {
    std::unique_lock lock(mutex_);
    added_.wait(lock, [&] { return !tasks_.empty(); });
    std::packaged_task<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    if (!task.valid()) return;
    task();
  }
}

}  // namespace whorl::gpu
