#include "export/pipeline.h"

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <vector>

#include "base/memory.h"

namespace whorl::exporting {
namespace {

/// Lends out things that are costly to make, the most recently used first.
template <typename T>
class Pool {
 public:
  /// The loan ends with the last copy of the pointer, which may outlive the pool.
  template <typename Make>
  std::shared_ptr<T> borrow(Make make) {
    const std::scoped_lock lock(shelf_->mutex);
    if (shelf_->items.empty()) shelf_->items.push_back(make());
    T* item = shelf_->items.back().release();
    shelf_->items.pop_back();
    return {item, [shelf = shelf_](T* returned) {
              const std::scoped_lock held(shelf->mutex);
              shelf->items.emplace_back(returned);
            }};
  }

 private:
  struct Shelf {
    std::mutex mutex;
    std::vector<std::unique_ptr<T>> items;
  };

  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

/// A camera with a time line of its own.
struct Lane {
  Lane(render::Player copy, const Exposure& exposure)
      : player(std::move(copy)), camera(player, exposure) {}

  render::Player player;
  Camera camera;
};

struct Token {
  Shot shot;
  media::Frame frame;
  media::Encoder::Compress compress;
  media::Encoder::Write write;
};

std::int64_t pixels_in(Size size) { return static_cast<std::int64_t>(size.width) * size.height; }

/// One for each thread and one being written, as far as memory allows.
std::size_t shots_in_flight(Size size, PixelFormat format) {
  // Drawing and compressing a shot take a few times its own size.
  constexpr int shares = 16;
  const std::int64_t budget = std::min<std::int64_t>(256 << 20, memory_available() / shares);
  const std::int64_t bytes = pixels_in(size) * (format == PixelFormat::rgba8 ? 4 : 16);
  return std::clamp<std::int64_t>(budget / bytes, 2, tbb::this_task_arena::max_concurrency() + 1);
}

}  // namespace

bool spreads_across_frames(const render::Facts& facts, Size size) {
  constexpr std::int64_t least_pixels_a_thread = 64 << 10;
  const int threads = tbb::this_task_arena::max_concurrency();
  // Each frame in flight has its own buffers and layers, so large ones go one at a time.
  constexpr std::int64_t most_pixels = 1 << 20;
  // Below this much, a copy of the buffers for each thread could be what breaks the limit.
  constexpr std::int64_t least_memory_a_thread = 256 << 20;
  return !facts.sequential && !facts.sizes_own_buffers && threads > 1 &&
         memory_available() > threads * least_memory_a_thread &&
         pixels_in(size) < std::min(threads * least_pixels_a_thread, most_pixels);
}

void run_pipeline(const Job& job, render::Player& player, const Exposure& exposure) {
  const bool spread = spreads_across_frames(player.facts(), job.largest_shot);
  Camera main_camera(player, exposure);
  Pool<Lane> lanes;
  Pool<media::Image> images;
  const std::shared_ptr<MemoryBudget> budget = MemoryBudget::current();
  const auto within_budget = [&](const auto& stage) {
    return [&budget, stage](auto&& input) {
      const BudgetScope scope(budget);
      return stage(std::forward<decltype(input)>(input));
    };
  };

  const auto shoot = [&](Camera& camera, Token& token) {
    const Region& region = token.shot.region;
    const auto image = images.borrow([] { return std::make_unique<media::Image>(); });
    const Size size = exposure.enlarged(region.size);
    if (image->size() != size) *image = media::Image(size, exposure.pixels);
    // While it waits for the frame's tiles, this thread must not start on a long compression.
    tbb::this_task_arena::isolate([&] { camera.shoot(token.shot.index, region.origin, *image); });
    token.frame = image;
  };
  const auto start = [&](tbb::flow_control& flow) {
    Token token;
    const std::optional<Shot> shot = job.next();
    if (!shot) {
      flow.stop();
      return token;
    }
    token.shot = *shot;
    if (job.recall) token.frame = job.recall(*shot);
    if (!spread && !token.frame) shoot(main_camera, token);
    return token;
  };
  const auto draw = [&](Token token) {
    if (token.frame) return token;
    shoot(lanes.borrow([&] { return std::make_unique<Lane>(player.copy(), exposure); })->camera,
          token);
    return token;
  };
  const auto accept = [&](Token token) {
    return Token{.compress = job.accept(token.shot, std::move(token.frame))};
  };
  const auto compress = [](const Token& token) {
    return Token{.write = token.compress ? token.compress() : nullptr};
  };
  const auto write = [&](const Token& token) {
    if (token.write) token.write();
    job.on_written();
  };

  constexpr auto in_order = tbb::filter_mode::serial_in_order;
  constexpr auto parallel = tbb::filter_mode::parallel;
  const bool side_by_side = spread || job.compresses;
  tbb::parallel_pipeline(
      side_by_side ? shots_in_flight(exposure.enlarged(job.largest_shot), exposure.pixels) : 2,
      tbb::make_filter<void, Token>(in_order, within_budget(start)) &
          tbb::make_filter<Token, Token>(parallel, within_budget(draw)) &
          tbb::make_filter<Token, Token>(in_order, within_budget(accept)) &
          tbb::make_filter<Token, Token>(parallel, within_budget(compress)) &
          tbb::make_filter<Token, void>(in_order, within_budget(write)));
}

}  // namespace whorl::exporting
