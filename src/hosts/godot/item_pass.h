#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hosts/godot/item.h"
#include "hosts/vocabulary.h"

namespace whorl::hosts::godot {

enum class Blend : std::uint8_t { mix, add, subtract, multiply, premultiplied, disabled };

/// What every item of one input is loaded with.
struct Context {
  Project& project;
  Textures& textures;
  PassGraph& graph;
  /// Whether a shader that does not show its version is for Godot 3.
  bool is_godot_3 = false;
  bool version_is_chosen = false;  ///< By the user, whatever the shader shows.
};

/// An item's own drawing, before it is blended with what is below.
struct ItemPass {
  Pass pass;  ///< It gives COLOR, and zeros outside the item.
  std::vector<Parameter> parameters;
  Blend blend = Blend::mix;
  bool covers_viewport = false;
  Conventions conventions;
  std::vector<Uniform> screen_samplers;  ///< They are not bound yet.
  bool reads_screen_mipmaps = false;
};

/// Compiles an item's shader and gives it its material's values and textures. Throws Failure.
ItemPass make_item_pass(const Item& item, const Viewport& viewport, Context& context);

Vocabulary vocabulary_in(const Project& project);

}  // namespace whorl::hosts::godot
