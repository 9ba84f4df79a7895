#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "whorl/color.h"
#include "whorl/image.h"

namespace [[gnu::visibility("default")]] whorl {

/// A uniform, sampler or scene parameter that is the user's to set.
struct Parameter {
  std::string name;  ///< In a scene, a layer's are `LAYER.NAME`.
  std::string type;  ///< As GLSL spells it: `vec3`, `float[4]`, `sampler2D`.
  /// Written as in RenderOptions::values, or for a sampler as parse_texture_source reads it.
  std::optional<std::string> default_value;
  /// The useful range, as for a slider. Values outside it are allowed.
  std::optional<double> minimum;
  std::optional<double> maximum;
  std::string description;
  std::vector<std::pair<std::string, int>> choices;  ///< Labels for a menu, and their values.
  bool is_color = false;  ///< Its shader says so, as Godot's `source_color` does.
  bool is_knob = false;   ///< See Program::knobs.
};

/// What an input says about itself. The caller's options come first.
struct Declarations {
  std::optional<Size> size;
  std::optional<double> fps;
  std::optional<double> duration;
  std::optional<double> loop;  ///< The period, in seconds.
  std::optional<Color> background;
};

}  // namespace whorl
