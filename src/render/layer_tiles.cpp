#include "render/layer_tiles.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "render/graph.h"
#include "render/parallel.h"

namespace whorl::render {
namespace {

/// Kernels draw in blocks, whose sides divide these.
constexpr Size tile_unit = {192, 48};
/// For the tiles of all the layers: three quarters of a core's second-level cache on Zen 4 and 5.
constexpr int tile_bytes = 768 << 10;
/// Whole layers of this size in all stay in the cache as well as tiles do.
constexpr double most_untiled_bytes = 2 << 20;

Size tile_size(std::size_t layers, TexelFormat format) {
  const int unit_bytes = tile_unit.width * tile_unit.height * bytes_per_texel(format);
  const int units = tile_bytes / (static_cast<int>(layers) * unit_bytes);
  constexpr int widest = 2;
  return {std::clamp(units, 1, widest) * tile_unit.width, tile_unit.height};
}

/// The tiles that cover a target. They are laid from the frame's corner, so that the 2x2 quads
/// within them are the frame's own.
class TileGrid {
 public:
  TileGrid(const backend::MemoryTarget& target, Size tile)
      : target_(target),
        tile_(tile),
        first_{target.left / tile.width, target.bottom / tile.height},
        columns_((right() - 1) / tile.width + 1 - first_.x),
        rows_((top() - 1) / tile.height + 1 - first_.y) {}

  [[nodiscard]] int count() const { return columns_ * rows_; }

  /// The part of the target that lies in a tile.
  [[nodiscard]] backend::MemoryTarget part(int index) const {
    const int x = (first_.x + index % columns_) * tile_.width;
    const int y = (first_.y + index / columns_) * tile_.height;
    backend::MemoryTarget result = {target_.view, std::max(x, target_.left),
                                    std::max(y, target_.bottom)};
    const int part_top = std::min(y + tile_.height, top());
    result.view.size = {std::min(x + tile_.width, right()) - result.left, part_top - result.bottom};
    result.view.pixels =
        static_cast<std::byte*>(target_.view.pixels) + (top() - part_top) * target_.view.stride +
        std::ptrdiff_t{result.left - target_.left} * bytes_per_texel(target_.view.format);
    return result;
  }

 private:
  [[nodiscard]] int right() const { return target_.left + target_.view.size.width; }
  [[nodiscard]] int top() const { return target_.bottom + target_.view.size.height; }

  backend::MemoryTarget target_;
  Size tile_;
  Point first_;
  int columns_;
  int rows_;
};

/// A target that puts this part of the frame in the bottom left corner of the texture.
backend::MemoryTarget corner_of(backend::Texture& texture, const backend::MemoryTarget& part) {
  ImageView view = texture.memory().value();
  view.size = part.view.size;
  view.pixels = static_cast<std::byte*>(view.pixels) + (view.size.height - 1) * view.stride;
  view.stride = -view.stride;
  return {view, part.left, part.bottom};
}

/// Whether the buffer is a layer that one pass draws afresh in each frame, for one sampler to read.
bool lives_for_one_read(const Job& job, int buffer) {
  const Schedule::BufferRole& role = job.schedule.buffers[buffer];
  std::ptrdiff_t readers = 0;
  for (const std::vector<Binding>& bindings : job.bindings) {
    readers += std::ranges::count(bindings, buffer, &Binding::buffer);
  }
  return job.graph.buffers[buffer].format == BufferFormat::picture && readers == 1 &&
         role.writers.size() == 1 && !role.doubled &&
         !job.schedule.passes[role.writers[0]].stateful;
}

}  // namespace

LayerTiles::LayerTiles(const Job& job) : job_(job), readings_(job.graph.passes.size()) {
  const Pass& last = job.graph.passes.back();
  if (last.origins.empty() || job.code.on_drawn || job.options.on_work) return;
  const ir::Interface& interface = job.graph.interface_of(last);
  std::size_t count = 0;
  for (std::size_t i = 0; i < interface.samplers.size(); ++i) {
    const auto origin = last.origins.find(interface.samplers[i].name);
    const std::optional<int> buffer = job.bindings.back()[i].buffer;
    if (origin == last.origins.end() || !buffer || !lives_for_one_read(job, *buffer)) continue;
    const auto uniform = std::ranges::find(interface.uniforms, origin->second, &ir::Uniform::name);
    readings_[job.schedule.buffers[*buffer].writers[0]] = Reading{i, uniform->offset};
    ++count;
  }
  const double bytes = static_cast<double>(count) * job.facts.size.width * job.facts.size.height *
                       bytes_per_texel(job.code.format);
  if (bytes > most_untiled_bytes && job.services.backend->make_texture({{1, 1}})->memory()) {
    tile_ = tile_size(count, job.code.format);
  } else {
    std::ranges::fill(readings_, std::nullopt);
  }
}

bool LayerTiles::suits(int pass, const Canvas& canvas) const {
  return readings_[pass] && canvas.corner.x == 0 && canvas.corner.y == 0 &&
         canvas.size == job_.facts.size;
}

void LayerTiles::add(int pass, const backend::Draw& draw) {
  layers_.push_back({pass, job_.kernels[pass].fragment->prepare(draw)});
}

void LayerTiles::draw(const backend::Draw& blending) {
  const TileGrid grid(std::get<backend::MemoryTarget>(blending.target), tile_);
  const auto threads =
      static_cast<std::size_t>(std::min(tbb::this_task_arena::max_concurrency(), grid.count()));
  textures_.resize(std::max(textures_.size(), threads));

  std::atomic<int> next = 0;
  for_each_in_parallel(threads, [&](std::size_t thread) {
    Textures& own = textures_[thread];
    while (own.size() < layers_.size()) {
      own.push_back(
          job_.services.backend->make_texture({.size = tile_, .format = job_.code.format}));
    }
    std::vector<std::uint32_t> uniforms(blending.uniforms.begin(), blending.uniforms.end());
    std::vector<const backend::Texture*> textures(blending.textures.begin(),
                                                  blending.textures.end());
    backend::Draw blend = blending;
    blend.uniforms = uniforms;
    blend.textures = textures;
    for (int index = next++; index < grid.count(); index = next++) {
      const backend::MemoryTarget part = grid.part(index);
      for (std::size_t i = 0; i < layers_.size(); ++i) {
        const Layer& layer = layers_[i];
        const Reading& reading = readings_[layer.pass].value();
        // Only a filter reads a texture's border, so a tile needs no `finish`.
        locating_faults(job_.graph.passes[layer.pass],
                        [&] { layer.draw->draw(corner_of(*own[i], part)); });
        textures[reading.sampler] = own[i].get();
        uniforms[reading.origin] = part.left;
        uniforms[reading.origin + 1] = part.bottom;
      }
      job_.kernels.back().fragment->prepare(blend)->draw(part);
    }
  });
}

}  // namespace whorl::render
