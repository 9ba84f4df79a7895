#include "render/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <exception>
#include <mutex>
#include <new>
#include <set>
#include <vector>

#include "base/memory.h"
#include "os/float_mode.h"

namespace whorl::render {
namespace {

/// TBB keeps its workers for as long as any arena is in use, so `end_workers` must find them all.
struct OpenArenas {
  std::mutex mutex;
  std::set<tbb::task_arena*> all;
};

OpenArenas& open_arenas() {
  // It is never destroyed, because a renderer of the caller's may be destroyed later.
  static auto* const arenas = new OpenArenas;
  return *arenas;
}

}  // namespace

void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 1) work(0);
  if (count <= 1) return;
  std::vector<std::exception_ptr> errors(count);
  const std::shared_ptr<MemoryBudget> budget = MemoryBudget::current();
  tbb::parallel_for(
      std::size_t{0}, count,
      [&](std::size_t i) {
        const os::DefaultFloatMode mode;
        const BudgetScope scope(budget);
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
  explicit Arena(int most) : task_arena(most) {
    const std::scoped_lock lock(open_arenas().mutex);
    open_arenas().all.insert(this);
  }
  ~Arena() {
    const std::scoped_lock lock(open_arenas().mutex);
    open_arenas().all.erase(this);
  }
};

Threads::Threads(int most) {
  if (most > 0 && most < tbb::info::default_concurrency()) arena_ = std::make_unique<Arena>(most);
}

Threads::~Threads() = default;

void Threads::run(const std::function<void()>& work) const {
  if (!arena_) return work();
  // A full arena hands the work to one of its own threads.
  arena_->execute([&work, budget = MemoryBudget::current()] {
    const BudgetScope scope(budget);
    work();
  });
}

void end_workers() {
  const std::scoped_lock lock(open_arenas().mutex);
  // An arena starts again when it is next used.
  for (tbb::task_arena* arena : open_arenas().all) arena->terminate();
  tbb::task_scheduler_handle workers{tbb::attach{}};
  tbb::finalize(workers, std::nothrow);
}

}  // namespace whorl::render
