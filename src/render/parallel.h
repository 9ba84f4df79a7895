#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace whorl::render {

/// Runs `work(0)` to `work(count - 1)` at once. If several throw, the first in that order is
/// rethrown, so a message does not depend on timing.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// A limit on the threads that parallel work uses.
class Threads {
 public:
  /// 0 leaves the work in the caller's own TBB arena.
  explicit Threads(int most);
  ~Threads();

  void run(const std::function<void()>& work) const;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

/// See whorl::release_threads.
void end_workers();

}  // namespace whorl::render
