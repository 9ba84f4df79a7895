#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "graph/pass_graph.h"
#include "hosts/load.h"

// Work on whole pictures, written as shader passes so that every back end runs it.
namespace whorl::scene {

enum class Blend : std::uint8_t { normal, add, multiply, screen, replace };
enum class Fit : std::uint8_t { stretch, cover, contain };

/// A buffer with straight alpha, to be laid over those before it.
struct Layer {
  int buffer = 0;
  /// The scope whose canvas it covers; unset where that is always the composing pass's own.
  std::optional<int> scope;
  Blend blend = Blend::normal;
  std::optional<LayerOpacity> opacity;
};

struct Composition {
  std::span<const Layer> layers;
  std::optional<Color> background;
  bool unclamped = false;  ///< Colours above 1 are kept, whatever the output.
};

/// One pass that blends any number of layers, and writes straight alpha.
Pass compose_pass(const Composition& composition, const hosts::LoadOptions& options);

/// Copies the buffer `above` over the canvas of `scope`, and `below` elsewhere. No number changes.
Pass cover_pass(int below, int above, int scope, const hosts::LoadOptions& options);

/// Draws the texture of its sampler `image`, which is not bound yet, over its canvas. A file's
/// colours are filtered premultiplied, so transparent texels leave no fringe.
Pass image_pass(Fit fit, bool from_file, const hosts::LoadOptions& options);

}  // namespace whorl::scene
