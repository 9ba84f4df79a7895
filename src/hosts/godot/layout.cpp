#include "hosts/godot/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "hosts/names.h"

namespace whorl::hosts::godot {
namespace {

using Pair = std::array<double, 2>;

Extent transformed(const std::array<double, 4>& basis, const Extent& point) {
  return {point[0] * basis[0] + point[1] * basis[2], point[0] * basis[1] + point[1] * basis[3]};
}

Extent fixed_extent(const Pair& pixels) { return {Length{pixels[0]}, Length{pixels[1]}}; }

std::array<double, 4> basis_of(double rotation, const Pair& scale, double skew) {
  return {std::cos(rotation) * scale[0], std::sin(rotation) * scale[0],
          -std::sin(rotation + skew) * scale[1], std::cos(rotation + skew) * scale[1]};
}

/// Godot 3 calls a control's offsets margins.
Length edge_of(const Node& node, const std::string& side, const Length& parent) {
  return parent * node.number("anchor_" + side, 0) +
         Length{node.number("offset_" + side, node.number("margin_" + side, 0))};
}

/// A control that is too small grows towards the start, the end, or both.
Pair growth_of(const Node& node) {
  const auto share = [&](std::string_view property) {
    const int direction = node.integer(property, 1);
    return direction == 0 ? 1 : direction == 2 ? 0.5 : 0;
  };
  return {share("grow_horizontal"), share("grow_vertical")};
}

Placement place_control(const Node& node, const Extent& parent) {
  Extent corner = {edge_of(node, "left", parent[0]), edge_of(node, "top", parent[1])};
  Extent size = {edge_of(node, "right", parent[0]) + corner[0] * -1,
                 edge_of(node, "bottom", parent[1]) + corner[1] * -1};
  const Pair least = node.vector<2>("custom_minimum_size", node.vector<2>("rect_min_size"));
  for (std::size_t i = 0; i < size.size(); ++i) {
    if (!size[i].is_fixed() || size[i].pixels >= least[i]) continue;
    corner[i].pixels -= (least[i] - size[i].pixels) * growth_of(node)[i];
    size[i].pixels = least[i];
  }
  const Pair ratio = node.vector<2>("pivot_offset_ratio");
  const Pair shift = node.vector<2>("pivot_offset", node.vector<2>("rect_pivot_offset"));
  const Extent pivot = {size[0] * ratio[0] + Length{shift[0]},
                        size[1] * ratio[1] + Length{shift[1]}};
  const double rotation =
      node.number("rotation", node.number("rect_rotation", 0) * std::numbers::pi / 180);
  const Pair scale = node.vector<2>("scale", node.vector<2>("rect_scale", {1, 1}));
  const Transform turn = {basis_of(rotation, scale, 0), pivot};
  return {Transform{.origin = corner} * turn * Transform{.origin = {pivot[0] * -1, pivot[1] * -1}},
          size};
}

void shape_texture_rect(const Node& node, Shape& shape) {
  const bool is_godot_3 = node.sections[0].file->is_from_godot_3();
  // Godot 3 has one more mode at the start, which scales only if `expand` is set.
  const int mode = node.integer("stretch_mode", 0);
  shape.stretch = Stretch{is_godot_3 ? std::max(mode, 1) - 1 : mode};
  if (is_godot_3 && mode == 0 && !node.flag("expand")) shape.stretch = Stretch::keep;
  shape.expand = node.flag("expand") ? Expand::ignore_size
                                     : Expand{std::clamp(node.integer("expand_mode", 0), 0, 5)};
  shape.growth = growth_of(node);
}

}  // namespace

std::string Length::expression() const {
  if (is_fixed()) return fmt::format("{}", pixels);
  return fmt::format("({}) + ({}) * canvas_width + ({}) * canvas_height", pixels, frame_widths,
                     frame_heights);
}

bool is_control(const Node& node) {
  return node.type.ends_with("Rect") || node.type.ends_with("Container") ||
         node.type.ends_with("Button") || node.type.ends_with("Label") ||
         is_one_of(node.type, {"Control", "Panel"});
}

Transform operator*(const Transform& outer, const Transform& inner) {
  const Extent x = transformed(outer.basis, fixed_extent({inner.basis[0], inner.basis[1]}));
  const Extent y = transformed(outer.basis, fixed_extent({inner.basis[2], inner.basis[3]}));
  const Extent origin = transformed(outer.basis, inner.origin);
  return {{x[0].pixels, x[1].pixels, y[0].pixels, y[1].pixels},
          {origin[0] + outer.origin[0], origin[1] + outer.origin[1]}};
}

Placement place(const Node& node, const Extent& parent_size) {
  if (is_control(node)) return place_control(node, parent_size);
  const auto basis =
      basis_of(node.number("rotation", 0), node.vector<2>("scale", {1, 1}), node.number("skew", 0));
  const char* const position = node.type == "CanvasLayer" ? "offset" : "position";
  return {.transform = {basis, fixed_extent(node.vector<2>(position))}};
}

Shape shape_of(const Node& node, const Extent& size, const std::optional<Texture>& texture) {
  Shape shape = {.flipped = {node.flag("flip_h"), node.flag("flip_v")},
                 .region = texture ? texture->region : std::nullopt};
  if (is_control(node)) {
    shape.size = size;
    if (node.type == "TextureRect") shape_texture_rect(node, shape);
    return shape;
  }
  shape.centered = node.flag("centered", true);
  shape.offset = node.vector<2>("offset");
  for (std::size_t i = 0; i < 2 && texture; ++i) {
    const double before = texture->margin[i];
    const double whole = texture->margin[i + 2];
    shape.offset[i] +=
        (shape.flipped[i] ? whole - before : before) - (shape.centered ? whole / 2 : 0);
  }
  if (auto region = node.vector<4>("region_rect"); node.flag("region_enabled") && region[2] > 0) {
    for (int i = 0; i < 2 && shape.region; ++i) region[i] += (*shape.region)[i];
    shape.region = region;
  }
  shape.grid = {std::max(node.integer("hframes", 1), 1), std::max(node.integer("vframes", 1), 1)};
  if (!node.type.starts_with("Animated")) shape.cell = node.integer("frame", 0);
  return shape;
}

}  // namespace whorl::hosts::godot
