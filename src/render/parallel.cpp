#include "render/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <exception>
#include <vector>

#include "os/float_mode.h"

namespace whorl::render {

void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 1) work(0);
  if (count <= 1) return;
  std::vector<std::exception_ptr> errors(count);
  tbb::parallel_for(
      std::size_t{0}, count,
      [&](std::size_t i) {
        const os::DefaultFloatMode mode;
        try {
          work(i);
        } catch (...) {
          errors[i] = std::current_exception();
        }
      },
      tbb::simple_partitioner());
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

struct Threads::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Threads::Threads(int most) {
  if (most > 0 && most < tbb::info::default_concurrency()) arena_ = std::make_unique<Arena>(most);
}

Threads::~Threads() = default;

void Threads::run(const std::function<void()>& work) const {
  arena_ ? arena_->execute(work) : work();
}

}  // namespace whorl::render
