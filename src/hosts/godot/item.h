#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "graph/pass_graph.h"
#include "hosts/godot/node_tree.h"
#include "hosts/godot/textures.h"

// What is drawn, and where: a scene reduced to rectangles in viewports.
namespace whorl::hosts::godot {

/// A distance in pixels that may grow with the frame, as an anchored control's does.
struct Length {
  double pixels = 0;
  double frame_widths = 0;
  double frame_heights = 0;

  [[nodiscard]] bool is_fixed() const { return frame_widths == 0 && frame_heights == 0; }
  [[nodiscard]] std::string expression() const;

  friend Length operator+(const Length& a, const Length& b) {
    return {a.pixels + b.pixels, a.frame_widths + b.frame_widths,
            a.frame_heights + b.frame_heights};
  }
  friend Length operator*(const Length& a, double scale) {
    return {a.pixels * scale, a.frame_widths * scale, a.frame_heights * scale};
  }
  bool operator==(const Length&) const = default;
};

using Extent = std::array<Length, 2>;

constexpr Extent whole_frame = {Length{.frame_widths = 1}, Length{.frame_heights = 1}};

struct Transform {
  std::array<double, 4> basis = {1, 0, 0, 1};  ///< The x axis, then the y axis.
  Extent origin;

  bool operator==(const Transform&) const = default;
};

/// How a TextureRect fits its texture, in the order of Godot 4's numbers.
enum class Stretch { scale, tile, keep, keep_centered, aspect, aspect_centered, aspect_covered };

/// The least size of a TextureRect, in the order of Godot 4's numbers.
enum class Expand {
  keep_size,
  ignore_size,
  fit_width,
  fit_width_in_proportion,
  fit_height,
  fit_height_in_proportion
};

/// The rectangle of a node, in its own pixels, and the part of its texture that is shown there.
struct Shape {
  /// A control's size. Otherwise it is the size of what it shows, or the frame's with no texture.
  std::optional<Extent> size;
  Expand expand = Expand::ignore_size;
  std::array<double, 2> growth{};  ///< The share of any growth that goes left, and up.
  Stretch stretch = Stretch::scale;
  bool centered = false;
  std::array<double, 2> offset{};
  std::array<bool, 2> flipped{};
  std::optional<std::array<double, 4>> region;  ///< In the texture's pixels.
  std::array<int, 2> grid = {1, 1};             ///< A sheet's columns and rows.
  int cell = 0;
};

/// One rectangle with its shader.
struct Item {
  std::string name;
  std::optional<Input> shader;       ///< Otherwise the texture is drawn as it is.
  std::optional<Resource> material;  ///< Of any type.
  const Node* node = nullptr;
  std::optional<Texture> texture;
  Sampling sampling;
  std::array<double, 4> color = {1, 1, 1, 1};  ///< A ColorRect's.
  std::array<double, 4> modulate = {1, 1, 1, 1};
  Shape shape;
  std::optional<Transform> transform;  ///< Otherwise it is stretched over its viewport.
  /// Its canvas layer, and the number of BackBufferCopy nodes before it. Items that read the screen
  /// share one copy of it for as long as these stay the same.
  std::pair<double, int> screen_copy;
};

/// What a shader's built-in names mean.
struct Conventions {
  bool is_godot_3 = false;
  bool y_is_up = false;  ///< On the screen: for FRAGCOORD, SCREEN_UV and the screen texture.
};

struct Viewport {
  std::string name;
  Extent size = whole_frame;
  /// The size in which its items are laid out, if that is stretched to `size`.
  std::optional<std::array<double, 2>> base_size;
  /// The buffer in which a SubViewport's picture is left.
  std::optional<int> buffer;
  bool is_transparent = true;
  bool has_floats = false;
  bool clears = true;
  /// Godot 3's `render_target_v_flip`. Without it, that version draws with y pointing up.
  bool is_flipped = false;
  bool starts_at_bottom = false;  ///< Whether `buffer` has the bottom row first.
  std::vector<Item> items;        ///< From the bottom.
};

}  // namespace whorl::hosts::godot
