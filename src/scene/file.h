#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/pass_graph.h"
#include "scene/compose.h"

namespace whorl::scene {

/// The words for the enumerators, in order.
inline constexpr std::array blend_words = {"normal", "add", "multiply", "screen", "replace"};
inline constexpr std::array fit_words = {"stretch", "cover", "contain"};

/// A key's value as text, with its place in the file.
struct SceneEntry {
  std::string key;
  std::string text;
  SourceLocation location;
};

/// A `[[layer]]` or a `[[buffer]]`.
struct SceneLayer {
  std::string name;
  SceneEntry input;  ///< Its key is "shader" or "image".
  Placement placement;
  std::optional<Blend> blend;
  Fit fit = Fit::stretch;
  bool visible = true;
  std::vector<SceneEntry> values;
  std::vector<SceneEntry> textures;
};

struct SceneParameter {
  SceneEntry entry;
  std::string comment;  ///< What follows it on its line.
};

/// What a scene file says, before any file that it names is read.
struct SceneFile {
  Declarations declared;
  std::optional<SceneEntry> common;
  std::vector<SceneParameter> parameters;
  std::vector<SceneLayer> buffers;
  std::vector<SceneLayer> layers;  ///< Not empty. No two layers or buffers share a name.
};

/// `name` stands for the file in messages. Throws Failure.
SceneFile parse_scene(std::string_view text, const std::string& name);

}  // namespace whorl::scene
