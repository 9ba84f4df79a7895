#include "hosts/godot/framing.h"

#include <algorithm>

#include "base/limits.h"
#include "hosts/godot/layout.h"

namespace whorl::hosts::godot {

Item filling(Item item, Declarations& declared) {
  Shape& shape = item.shape;
  std::optional<std::array<double, 2>> size;
  if (item.texture && item.texture->size) {
    size = {1.0 * item.texture->size->width, 1.0 * item.texture->size->height};
  }
  if (shape.region) size = {(*shape.region)[2], (*shape.region)[3]};
  if (size) size = {(*size)[0] / shape.grid[0], (*size)[1] / shape.grid[1]};
  if (shape.size && (*shape.size)[0].is_fixed() && (*shape.size)[1].is_fixed()) {
    size = {(*shape.size)[0].pixels, (*shape.size)[1].pixels};
  }
  if (size && std::ranges::min(*size) >= 1 && std::ranges::max(*size) <= longest_side) {
    declared.size = {static_cast<int>((*size)[0]), static_cast<int>((*size)[1])};
  }
  if (shape.size) shape.size = whole_frame;
  shape.expand = Expand::ignore_size;
  item.transform = shape.stretch == Stretch::scale ? std::nullopt : std::optional(Transform());
  return item;
}

void center_object(std::vector<Item>& items, const Extent& size) {
  const auto shaded =
      std::ranges::find_if(items, [](const Item& item) { return item.shader.has_value(); });
  if (shaded == items.end() || !shaded->shape.centered ||
      (shaded->transform->origin[0].pixels > 0 && shaded->transform->origin[1].pixels > 0)) {
    return;
  }
  for (Item& item : items) {
    item.transform = Transform{.origin = {size[0] * 0.5, size[1] * 0.5}} * *item.transform;
  }
}

}  // namespace whorl::hosts::godot
