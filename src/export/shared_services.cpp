#include "export/shared_services.h"

#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace whorl::exporting {
namespace {

class BorrowedKernel final : public backend::Kernel {
 public:
  explicit BorrowedKernel(std::shared_ptr<const backend::Kernel> kernel)
      : kernel_(std::move(kernel)) {}

  void draw(const backend::Draw& draw) const override { kernel_->draw(draw); }

 private:
  std::shared_ptr<const backend::Kernel> kernel_;
};

/// Makes each key's value once. Other threads that want it wait, and other keys do not.
template <typename Key, typename Value>
class Memo {
 public:
  template <typename Make>
  Value find_or_make(const Key& key, const Make& make) {
    const std::shared_ptr<Entry> entry = entry_for(key);
    const std::scoped_lock lock(entry->mutex);
    // While this thread waits for its own tasks, it must not take up one that wants this entry.
    if (!entry->value) tbb::this_task_arena::isolate([&] { entry->value = make(); });
    return *entry->value;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::optional<Value> value;
  };

  std::shared_ptr<Entry> entry_for(const Key& key) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [known, entry] : entries_) {
      if (known == key) return entry;
    }
    return entries_.emplace_back(key, std::make_shared<Entry>()).second;
  }

  std::mutex mutex_;
  std::vector<std::pair<Key, std::shared_ptr<Entry>>> entries_;
};

class SharedBackend final : public backend::Backend {
 public:
  SharedBackend(std::shared_ptr<const backend::Backend> backend, std::int64_t jobs)
      : backend_(std::move(backend)), jobs_(jobs) {}

  [[nodiscard]] std::unique_ptr<backend::Texture> make_texture(
      const backend::TextureShape& shape) const override {
    return backend_->make_texture(shape);
  }

  [[nodiscard]] std::unique_ptr<backend::Kernel> compile(const Shader& shader,
                                                         const backend::KernelState& state,
                                                         std::int64_t pixels) const override {
    const auto generate = [&] {
      return backend_->compile(shader, state, std::min(pixels, INT64_MAX / jobs_) * jobs_);
    };
    return std::make_unique<BorrowedKernel>(kernels_.find_or_make({shader.spirv, state}, generate));
  }

 private:
  using Key = std::pair<decltype(Shader::spirv), backend::KernelState>;

  std::shared_ptr<const backend::Backend> backend_;
  std::int64_t jobs_;
  mutable Memo<Key, std::shared_ptr<const backend::Kernel>> kernels_;
};

}  // namespace

render::Services share_services(const render::Services& services, std::int64_t jobs) {
  using Paths = std::set<std::filesystem::path>;
  render::Services shared = services;
  shared.backend = std::make_shared<SharedBackend>(services.backend, jobs);
  shared.open_files =
      [open = services.open_files, files = std::make_shared<Memo<Paths, render::OpenFiles>>()](
          const Paths& paths) { return files->find_or_make(paths, [&] { return open(paths); }); };
  return shared;
}

}  // namespace whorl::exporting
