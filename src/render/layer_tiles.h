#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "backend/backend.h"
#include "render/builtins.h"
#include "render/job.h"

namespace whorl::render {

/// Draws layers, and the pass that blends them, one tile of the frame at a time.
///
/// Whole layers soon outgrow the processor's caches, and blending thirty of them reads more streams
/// of memory at once than it can prefetch. The tiles of all the layers fit in one core's cache.
class LayerTiles {
 public:
  /// `job` must outlive it.
  explicit LayerTiles(const Job& job);

  /// Forgets the layers that were added.
  void clear() { layers_.clear(); }
  [[nodiscard]] bool empty() const { return layers_.empty(); }

  /// Whether a pass can be drawn in tiles while it has this canvas.
  [[nodiscard]] bool suits(int pass, const Canvas& canvas) const;
  /// Keeps the draw of a pass that suits, in place of drawing its buffer.
  void add(int pass, const backend::Draw& draw);

  /// Does the last pass's draw, with tiles for the textures of the layers that were added. Throws
  /// Failure.
  void draw(const backend::Draw& blending);

 private:
  /// Where the last pass reads a layer.
  struct Reading {
    std::size_t sampler = 0;
    int origin = 0;  ///< The first word of that uniform.
  };
  struct Layer {
    int pass = 0;
    std::unique_ptr<backend::PreparedDraw> draw;
  };
  using Textures = std::vector<std::unique_ptr<backend::Texture>>;

  const Job& job_;
  std::vector<std::optional<Reading>> readings_;  ///< By pass, for those that can be tiled.
  Size tile_;
  std::vector<Layer> layers_;
  std::vector<Textures> textures_;  ///< By thread and layer.
};

}  // namespace whorl::render
