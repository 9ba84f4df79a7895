#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <functional>
#include "whorl/events.h"
#include "whorl/image.h"
#include "whorl/listing.h"
#include "whorl/monitor.h"
#include "whorl/program.h"
#include "whorl/result.h"
#include "whorl/texture.h"
#include "whorl/work.h"

namespace [[gnu::visibility("default")]] whorl {

/// The instruction sets that this processor can run, the fastest first.
std::vector<std::string> isa_names();

/// What draws. Only the CPU's bytes are the same on every machine. For the GPU, see find_gpu.
enum class Backend : std::uint8_t { cpu, gpu };

/// Saves a renderer from decoding again the textures that the one before it had, unless their files
/// have changed. Copies share what it holds, and any number of threads may use it.
class TextureCache {
 public:
  TextureCache();

  /// For the library's own use.
  struct State;
  [[nodiscard]] State& state() const { return *state_; }

 private:
  std::shared_ptr<State> state_;
};

struct RenderOptions {
  /// Otherwise the input's own; that of the picture being filtered; 720x720 if the shader never
  /// reads the resolution; 1280x720.
  std::optional<Size> size;
  /// By parameter name: numbers with commas, a colour, `true`, `false`, expressions over `time`,
  /// `frame`, `fps`, `progress`, `width`, `height`, `mouse_x` and `mouse_y`, a sweep `A..B`, or key
  /// frames such as `0: A; 2 ease-out: B`. The names of Program::knobs may be given too.
  std::map<std::string, std::string> values;
  std::map<std::string, TextureSource> textures;  ///< By sampler name.
  std::optional<Point> mouse;                     ///< The pointer, held down from frame 0.
  std::vector<Event> events;
  Date date;                       ///< At time 0. It never comes from the clock, so renders repeat.
  Backend backend = Backend::cpu;  ///< The GPU's device is named in a note.
  int threads = 0;                 ///< At most this many; 0 is all that the process may use.
  std::optional<std::string> isa;  ///< One of isa_names(). Every one draws the same bytes.
  /// How many vectors of pixels run together, 1 to 8. It changes only the speed; 0 chooses.
  int interleave = 0;
  std::optional<Listing> listing;
  /// How many frames will be drawn, if that is known. Few frames get code that compiles sooner.
  std::optional<std::int64_t> expected_frames;
  Monitor monitor;
  std::optional<TextureCache> texture_cache;
  /// The picture that is filtered, whatever its sampler is called. It gives the default size. A
  /// program that reads no picture ignores it.
  std::optional<TextureSource> image;
  /// Hears of each pass that the CPU draws, perhaps on several threads at once. Counting slows it.
  std::function<void(const WorkCounts&)> on_work;
  /// What an export with a transition plays after `image`, in turn.
  std::vector<TextureSource> later_images;
  /// The soundtrack, which also gives an export its default length. Expressions follow it through
  /// `audio_level`, `audio_bass`, `audio_mid` and `audio_treble`.
  std::optional<TextureSource> audio;
};

/// The moment that a picture shows.
struct FrameTime {
  double seconds = 0;
  double fps = 30;                    ///< The shader's time step is 1 / fps.
  std::optional<std::int64_t> frame;  ///< Otherwise seconds x fps, rounded.
  double progress = 0;                ///< From 0 at an animation's first frame to 1 at its last.
};

/// What a renderer knows once its textures are open.
struct RenderFacts {
  Size default_size;                   ///< Its size if RenderOptions had given none.
  bool feedback = false;               ///< A frame depends on those before it.
  std::optional<double> clip_seconds;  ///< The length of the first video or sound of the user's.
  /// The sampler that took RenderOptions::image, which is also its name for `set_texture`.
  std::optional<std::string> image_sampler;
};

/// An off-screen texture that a pass draws into, such as Shadertoy's "Buffer A".
struct BufferFacts {
  std::string name;  ///< In a scene, a layer's are `LAYER.NAME`.
  Size size;
  PixelFormat format = PixelFormat::rgba32f;
};

/// A program as machine code, with its values and textures. It keeps what it needs of the program.
/// One thread uses it at a time; separate renderers run in parallel. One that plays a clip or
/// draws on the GPU fails in a forked process, which must create its own.
class Renderer {
 public:
  /// Loads the textures and generates code that draws pixels of this format.
  static Result<Renderer> create(const Program& program, const RenderOptions& options = {},
                                 PixelFormat format = PixelFormat::rgba8);

  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  [[nodiscard]] Size size() const;
  [[nodiscard]] RenderFacts facts() const;
  /// A parameter's numbers in the frame that was just drawn. None for an unknown name.
  [[nodiscard]] std::vector<double> get(const std::string& name) const;

  /// Changes a value, written as in RenderOptions::values. On failure the old one stays.
  /// The first change to a knob generates code again, as does each change to one that the language
  /// needs as a constant. Feedback is then played again from frame 0.
  Result<> set(const std::string& name, const std::string& value);
  Result<> set(const std::string& name, std::span<const float> numbers);
  /// Copies a picture into the texture of this name in RenderOptions::textures, which is `live` or
  /// has `pixels`, of this size and format. The picture stays until the next one.
  Result<> set_texture(const std::string& name, const ImageView& picture);
  /// Holds the pointer down there from the next frame on, or lets it go.
  void set_mouse(std::optional<Point> mouse);
  /// Adds to RenderOptions::events, as a live window would.
  Result<> send(const Event& event);
  /// Forgets every event, and so all that they did to the pointer and the keys.
  void clear_events();

  /// Writes every pixel of `target`, and no byte between its rows. It may be smaller than the
  /// frame: `origin` is where its top left pixel lies. After a failure its pixels are unspecified.
  /// A program with feedback is played up to the frame: on from the last one, or else from 0.
  Result<> render(const FrameTime& time, const ImageView& target, Point origin = {});

  /// The flat buffers that the last frame depended on. There are none before the first frame.
  [[nodiscard]] std::vector<BufferFacts> buffers() const;
  /// Copies a buffer as that frame left it, with its top row first, into a view of its own size and
  /// format.
  Result<> read_buffer(const std::string& name, const ImageView& target);

 private:
  struct State;
  explicit Renderer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace whorl
