#pragma once

#include <vector>

#include "hosts/godot/item.h"

namespace whorl::hosts::godot {

/// Stretches an item over the frame, whose default size becomes the item's own.
Item filling(Item item, Declarations& declared);

/// A character or a prop is built around the origin, where a game would never show it. If the first
/// shaded item is such a sprite, this moves the origin to the middle of a viewport of this size.
void center_object(std::vector<Item>& items, const Extent& size);

}  // namespace whorl::hosts::godot
