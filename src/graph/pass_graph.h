#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "graph/shader.h"
#include "graph/texture_input.h"
#include "whorl/diagnostic.h"
#include "whorl/parameter.h"

namespace whorl {

/// A value as text: a colour, `true`, `false`, a constructor such as `vec3(0.5)`, or expressions
/// separated by commas; or a sweep `A..B` or key frames `0: A; 2 ease-out: B` made of those.
/// Expressions are muparser's, in double precision, with `?:`, `&&`, `floor`, `ceil`, `round`,
/// `fract`, `mod`, `pow`, `clamp`, `mix`, `step` and `smoothstep`. They may use their scope's
/// variables, and these:
///
///   time, frame, fps       seconds, the frame's number from 0, frames a second
///   progress               0 at an animation's first frame, 1 at its last
///   width, height          of what the pass draws; in a buffer's size, of the canvas
///   canvas_width, canvas_height   of the frame, or of the layer in a scene
///   audio_level, audio_bass, audio_mid, audio_treble   how loud the soundtrack is, 0 to 1
///   mouse_x, mouse_y       the pointer, in pixels from the canvas's top left
///   last_mouse_x, last_mouse_y    where it was before its last move
///   mouse_move_time        the time of that move
///   drag_x, drag_y         where it last was with the button held
///   click_x, click_y       where the last press began
///   mouse_seen             1 once it has a position; until then, the positions are 0
///   mouse_down             1 while the button is held
///   mouse_clicked          1 in the frame of a press
///   mouse_clicks           how many presses there have been
///   year, month, day       months and days count from 1
///   day_seconds            since midnight; the date advances with `time`
///   face                   0 to 5 while a cube's +X, -X, +Y, -Y, +Z, -Z is drawn
///   first_sample           the sample at the sound pass's first pixel
///   high_range             1 where colours above 1 reach the output, as in EXR
struct UniformValue {
  std::string expression;
  /// A host's value is fitted to the type that the shader declares: cut short or padded with
  /// zeros. Its uniform is not listed as a parameter. A user's value must fit.
  bool from_host = false;
  std::optional<SourceLocation> location;  ///< Where it was written, for messages.
  int scope = 0;                           ///< Whose variables it sees.
};

/// The size of the texture bound to a sampler: width, height, depth; zero where there is none.
/// With several samplers, it fills an array of vectors. A vec4 gets 0, 0, width, height.
struct TextureSizes {
  std::vector<std::string> samplers;
  bool reciprocal = false;  ///< One over each size, which is the size of a texel.
};

/// For each sampler, the seconds that its video or sound has played; otherwise zero.
struct TextureTimes {
  std::vector<std::string> samplers;
};

/// Where the bottom left of another scope's canvas lies in this pass's canvas, in pixels. While
/// that scope is not shown, it lies far outside.
struct CanvasOrigin {
  int scope = 0;
};

/// The value of a scope's Placement::opacity.
struct LayerOpacity {
  int scope = 0;
};

using UniformSource =
    std::variant<UniformValue, TextureSizes, TextureTimes, CanvasOrigin, LayerOpacity>;

enum class BufferFormat : std::uint8_t {
  rgba8,
  rgba32f,
  /// Part of the picture itself, such as a layer: as precise as the output, and drawn again for
  /// each of a pixel's samples.
  picture,
};

/// An off-screen texture that passes draw into. It starts as zeros. A pass reads what was last
/// drawn there: this frame's texels if the drawing pass came earlier, otherwise the previous
/// frame's, which is feedback. The renderer doubles it where that is needed.
struct Buffer {
  std::string name;
  TextureKind kind = TextureKind::flat;  ///< Or a cube, whose pass is drawn once for each `face`.
  BufferFormat format = BufferFormat::rgba32f;
  /// Expressions, evaluated each frame and rounded down, to at least 1. They may also name the
  /// one-number uniforms of the pass that draws the buffer.
  std::string width = "width";
  std::string height = "height";
  bool persistent = true;  ///< Otherwise it reads as zeros until it is drawn in each frame.
};

/// A vertex shader, which places the corners of a pass's quad and gives them their varyings.
///
/// It has the form of any Shader, so that every back end can run it: the pixel in column 2 v of row
/// s is output s of vertex v, and output 0 is gl_Position. Each vertex takes two columns so that
/// its derivatives are zero, and textures are read at their full size.
struct VertexStage {
  /// The fragment shader's array of vec4, whose element 4 s + c gets output s of corner c. The
  /// corners are in the order of a triangle strip. The fragment shader interpolates between them.
  static constexpr std::string_view outputs = "whorl_vertices";

  std::shared_ptr<const Shader> shader;
  /// Four vertices are the corners. Six are those of a shader that lists its own, by gl_VertexID;
  /// the renderer finds the quad or triangle that they make.
  int count = 4;
};

/// A uniform, sampler or knob.
struct DeclaredName {
  std::string name;
  std::optional<SourceLocation> location;  ///< Of the name. Nothing if the host declares it.
};

/// One shader drawn over the whole of one buffer, or over the picture.
struct Pass {
  std::string name;
  std::shared_ptr<const Shader> shader;
  /// By uniform name. A host lists every name that it knows, declared or not, and the defaults.
  std::map<std::string, UniformSource> values;
  /// By sampler name, declared or not. The user's textures replace these in each pass that has the
  /// sampler, except that a buffer stays wherever some pass has something else under that name.
  std::map<std::string, TextureInput> textures;
  TextureDefaults texture_defaults;
  /// An index into PassGraph::buffers. Only the last pass may have none. If it has one, as with a
  /// back buffer, the picture is that buffer stretched over the frame.
  std::optional<int> target;
  /// A discarded pixel keeps the texel from two frames before, as on Shadertoy. Otherwise it is 0.
  bool discard_keeps_texel = false;
  int scope = 0;
  std::optional<VertexStage> vertex;  ///< It shares `values` and `textures`.
  /// By sampler, for those that are read only at the texel under the pixel: the ivec2 uniform that
  /// says where the texture's bottom left lies. Such a texture may be drawn a part at a time.
  std::map<std::string, std::string> origins;
  std::vector<DeclaredName> declared;  ///< In the shader's order, with the knobs last.
};

/// Fractions of a canvas, from its top left.
struct Rect {
  double x = 0;
  double y = 0;
  double width = 1;
  double height = 1;

  bool operator==(const Rect&) const = default;
};

/// A layer may lie partly outside the frame, but its corner must stay within an int.
constexpr double farthest_rect = 100;

/// Where, when and how strongly a layer shows. Its values see the parent's canvas and variables,
/// and the layer's own time.
struct Placement {
  Rect rect;  ///< Within the parent's canvas. Its edges are rounded to whole pixels.
  std::optional<UniformValue> moving_rect;  ///< Four numbers, in place of `rect`.
  std::optional<UniformValue> opacity;
  /// In the parent's seconds. It shows from `start`, which is its own time 0, until before `end`.
  std::optional<double> start;
  std::optional<double> end;

  [[nodiscard]] bool fills_parent() const { return rect == Rect{} && !moving_rect; }
  [[nodiscard]] bool is_timed() const { return start || end; }
};

/// One of a scene's own parameters.
struct SceneVariable {
  std::string name;
  UniformValue declared;  ///< It decides how many numbers there are.
  std::optional<UniformValue> setting;
};

/// One input within the whole: scope 0 is the outermost, and each layer of a scene adds one.
/// It has a canvas, which its shaders take for the frame.
struct Scope {
  std::string prefix;  ///< What the user writes before its names: "", "foam." or "sky.sun.".
  int parent = 0;      ///< An earlier scope.
  Placement placement;
  std::vector<SceneVariable> variables;        ///< Each may use those before it.
  std::optional<std::string> picture_sampler;  ///< Its input's PassGraph::picture_sampler.
};

/// A value or texture that a scene gives to one of its layers, just as a user would.
struct Setting {
  std::string name;  ///< With its scope's prefix.
  std::variant<UniformValue, TextureInput> value;
  std::optional<SourceLocation> location;
};

/// What a shader that joins two pictures calls them, and the uniform that goes from 0 to 1.
struct TransitionNames {
  std::string from = "from";
  std::string to = "to";
  std::string progress = "progress";
};

/// See PassGraph::takes_backdrop.
constexpr const char* backdrop_uniform = "whorl_backdrop";

/// Everything that a back end needs to know about an input, whatever host it was written for.
struct PassGraph {
  std::vector<Pass> passes;  ///< In drawing order. The last is the picture.
  std::vector<Buffer> buffers;
  /// Drawn in floats, in blocks of 512x512: the pixel at (x, y) is sample `first_sample` + 512 y
  /// + x, at 44,100 a second. Red is left and green is right, from -1 to 1. It reads no buffer.
  std::optional<Pass> sound;
  std::vector<Scope> scopes = {{}};
  std::vector<Setting> settings;  ///< Applied in order, before the user's.

  /// What the input says about its uniforms and samplers, for listing; the types are filled in
  /// later. A default takes effect through Pass::values or Pass::textures.
  std::vector<Parameter> parameters;
  std::string host;
  std::string host_variant;  ///< Where `host` names a family, the one in it. It may be empty.
  std::vector<Diagnostic> diagnostics;  ///< Notes and warnings from reading the input.
  Declarations declared;
  bool opaque = false;  ///< The picture's alpha is always 1, so exports need not keep it.
  /// The sampler that takes the picture being filtered, if the host has one for that. No other then
  /// takes it, even if the shader does not declare this one. Unset, it is one that lacks a texture.
  std::optional<std::string> picture_sampler;
  /// Its host blends with what is behind the picture, in ways that alpha cannot express. So an
  /// opaque background is given to each pass that has a value for `backdrop_uniform`.
  bool takes_backdrop = false;
  TransitionNames transition;  ///< A host with names of its own sets them.
};

}  // namespace whorl
