#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "convert/syntax/tree.h"
#include "graph/pass_graph.h"
#include "whorl/parameter.h"

// An input after its shaders have been translated: what a target's script has to do to draw it.

namespace whorl::convert {

/// A uniform that the script sets before each draw. Everything else that Whorl would give a shader
/// is worked out from these within the shader, so a script evaluates no expressions.
struct EngineUniform {
  std::string_view name;
  int size = 1;
  std::string_view
      value;  ///< As a scene would set it, apart from the sizes. Positions count from the top left.
};

constexpr auto engine_uniforms = std::to_array<EngineUniform>({
    {"u_time", 1, "time"},
    {"u_step", 1, "frame"},
    {"u_resolution", 2, ""},  // of what the pass draws
    {"u_canvas", 2, ""},      // of the whole effect
    {"u_pointer", 4, "mouse_x, mouse_y, mouse_seen, mouse_down"},
    {"u_drag", 4, "drag_x, drag_y, click_x, click_y"},
    {"u_clicks", 2, "mouse_clicks, mouse_clicked"},
});

constexpr int cube_faces = 6;

/// A 16-bit float holds 11 bits of a whole number exactly. So a split buffer is three pictures side
/// by side, each with 11 bits of every float, from the lowest.
constexpr int float_parts = 3;

/// A parameter. It has the same name in every shader that reads it.
struct Control {
  std::string name;
  Type type;  ///< A float, an int, a bool or a vector of floats.
  std::vector<double> numbers;
  Parameter about;
};

/// Something that samplers read. Its script gives it one sampling; a reader that wants another
/// works that out in the shader.
struct Texture {
  enum class Kind : std::uint8_t { picture, unbound, keyboard, buffer };

  Kind kind = Kind::picture;
  std::string name;
  Sampling sampling;
  bool flipped = false;  ///< For a picture: the original shader has its bottom row at v = 0.
  TextureKind shape = TextureKind::flat;  ///< The layers of any other lie in one column.
  int parts = 1;                          ///< Or float_parts.
  std::string file;
  std::string png;
  std::string original;  ///< The name of the file that it came from.
};

struct Input {
  std::string sampler;
  std::size_t texture = 0;
  Sampling sampling;  ///< The texture's own, except on Shadertoy.
};

/// A buffer's size is its rect's, times `factor`, plus `extra`, rounded down.
struct Scaling {
  std::array<double, 2> factor = {1, 1};
  std::array<double, 2> extra = {0, 0};

  bool operator==(const Scaling&) const = default;
};

/// One shader, drawn over the picture or over a buffer of its own.
struct Stage {
  std::string name;
  std::string code;
  std::vector<Input> inputs;
  std::set<std::string, std::less<>> uniforms;  ///< The engine's and the controls that it reads.

  std::optional<std::size_t> target;  ///< Its buffer among the textures. The last stage has none.
  Rect rect;                          ///< Within the whole effect.
  Scaling scaling;
  bool floats = false;
  int parts = 1;         ///< Or float_parts, by which its buffer is then wider.
  bool doubled = false;  ///< It reads what it drew before, so it needs two buffers.
  bool keeps = false;    ///< Its buffer is not cleared, so a discarded pixel stays.

  [[nodiscard]] bool is_full_size() const { return rect == Rect{} && scaling == Scaling{}; }
};

struct Effect {
  std::string name;        ///< For files: "glass-ball".
  std::string identifier;  ///< For code: "glass_ball".
  Size size;
  double fps = 30;
  std::optional<double> loop;
  bool feedback = false;
  std::vector<Control> controls;
  std::vector<Texture> textures;
  std::vector<Stage> stages;  ///< In drawing order.
  std::vector<Diagnostic> diagnostics;

  [[nodiscard]] bool reads(std::string_view uniform) const;
  [[nodiscard]] bool has(Texture::Kind kind) const;
};

}  // namespace whorl::convert
