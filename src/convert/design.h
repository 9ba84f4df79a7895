#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "whorl/image.h"
#include "whorl/parameter.h"

// A built-in effect, taken apart so that it can be written again for another host. This relies on
// the habits of effects/, which docs/effects.md lists; it reads no other GLSL.

namespace whorl::convert {

/// A built-in texture, as one sampler reads it.
struct Sampler {
  std::string name;
  std::string texture;    ///< Without the `@`.
  std::string_view text;  ///< Of the shader that draws the texture.
  Size size;
  bool repeats = false;
  bool mipmapped = false;
};

struct Source {
  std::string name;        ///< As its file has it: "glass-ball".
  std::string identifier;  ///< As code can have it: "glass_ball".
  std::string_view text;
  std::vector<Parameter> parameters;  ///< Its uniforms that have a default, other than samplers.
  std::vector<Sampler> samplers;
  bool reads_pointer = false;
};

/// A value for one uniform. Each component is arithmetic over the design's parameters.
struct Value {
  std::string name;
  std::string type;
  std::vector<std::string> components;
  std::string description;
  bool changes = true;  ///< From what the source's layer before gave it, or else from its default.
};

struct Layer {
  std::string name;
  Source source;
  std::vector<Value> values;    ///< One for each of the source's parameters.
  bool repeats_source = false;  ///< The layer before has the same one. Such layers are together.
};

struct Design {
  std::string name;
  std::string identifier;
  std::string summary;
  std::string loop;                   ///< In seconds.
  std::string_view scene;             ///< Its text; empty for a single shader.
  std::vector<Parameter> parameters;  ///< A scene's own. Each is one number.
  std::vector<Source> sources;        ///< Each once, however many layers draw it.
  std::vector<Sampler> textures;      ///< One reader of each texture.
  std::vector<Layer> layers;          ///< The first is at the back.
};

/// `name` is that of a built-in effect, without the `@`.
Design read_design(const std::string& name);

/// The comment on a file's first line.
std::string summary_of(std::string_view text);

}  // namespace whorl::convert
