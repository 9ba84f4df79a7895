#pragma once

#include "hosts/godot/item.h"

// Where Godot puts a node, and what rectangle it draws there.
namespace whorl::hosts::godot {

/// Whether nodes of this type have anchors and a size, as opposed to a position.
bool is_control(const Node& node);

/// `inner`, and then `outer`.
Transform operator*(const Transform& outer, const Transform& inner);

struct Placement {
  Transform transform;  ///< To the parent's coordinates.
  Extent size;          ///< What its children are anchored to.
};

/// `parent_size` is what the node itself is anchored to.
Placement place(const Node& node, const Extent& parent_size);

/// The shape of a sprite, or of a control of this size, that shows `texture`.
Shape shape_of(const Node& node, const Extent& size, const std::optional<Texture>& texture);

}  // namespace whorl::hosts::godot
