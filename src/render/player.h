#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "media/input.h"
#include "render/graph.h"
#include "render/scopes.h"
#include "render/services.h"
#include "whorl/renderer.h"

namespace whorl::render {

struct Job;

/// A pass that has just been drawn. The draw's uniforms and textures are still as it saw them.
struct DrawnPass {
  int pass = 0;
  std::int64_t frame = 0;
  Size size;
  const backend::Kernel& kernel;
  const backend::Draw& draw;
  const backend::Kernel* vertex_kernel = nullptr;  ///< Null if the pass has no vertex shader.
  backend::Draw vertex_draw;
};

/// A video or sound that a shader reads.
struct BoundClip {
  std::string sampler;  ///< With its layer's name before it, in a scene.
  media::Clip clip;
  double start = 0;             ///< Seconds into the clip at time 0.
  bool loops = true;            ///< Otherwise its last frame stays.
  bool as_sound = false;        ///< The shader reads its sound, not its pictures.
  bool from_user = false;       ///< Named in the options or in a scene, not by a saved Shadertoy.
  std::optional<double> until;  ///< The time at which its layer ends.
};

/// What is known about a job before any code is generated.
struct Facts {
  Size size;
  Size default_size;  ///< What `size` is where the options give none.
  Declarations declared;
  bool opaque = false;    ///< The picture's alpha is always 1.
  bool feedback = false;  ///< A frame depends on those before it, which are played from frame 0.
  /// Frames are only cheap in order: there is feedback, a clip or standard input.
  bool sequential = false;
  bool standard_input = false;
  bool sound_pass = false;
  bool sizes_own_buffers = false;  ///< A buffer's size need not be the frame's.
  bool sweeps = false;             ///< Some value depends on FrameTime::progress.
  bool animated = false;           ///< The picture may change while its textures stay the same.
  std::vector<BoundClip> clips;
  std::optional<BoundClip> audio;            ///< RenderOptions::audio.
  std::vector<std::filesystem::path> files;  ///< Of all the textures, whoever named them.
  std::optional<std::string> image_sampler;  ///< The one that took RenderOptions::image.
};

struct CodeOptions {
  PixelFormat format = PixelFormat::rgba8;
  /// How many times `draw` will be called, by all copies; unset where there is no end in sight.
  /// Few draws get code that compiles sooner.
  std::optional<std::int64_t> draws;
  std::int64_t first_frame = 0;  ///< Feedback is played up to it.
  bool high_range = false;       ///< The output keeps colours above 1, so layers keep them too.
  /// The moment of a frame that feedback plays unseen. Otherwise it is at frame / fps.
  std::function<FrameTime(std::int64_t frame)> time_of;
  /// For the debugger. With it, no pass is skipped for being the same as in the frame before.
  std::function<void(const DrawnPass&)> on_drawn;
};

/// One of the samples that make up a frame. Feedback advances once a frame, whatever the samples.
struct Subsample {
  float x = 0;  ///< From the pixel's centre, over -0.5 and under 0.5.
  float y = 0;
  double seconds = 0;  ///< Added to the frame's time.
};

/// Runs a program's pass graph through time. One thread uses it at a time. Every function throws
/// Failure.
class Player {
 public:
  /// Checks the options and opens the textures. `fallback_size` replaces 720x720 and 1280x720.
  Player(const Graph& graph, const RenderOptions& options, const Services& services,
         std::optional<Size> fallback_size = {});
  Player(Player&&) noexcept;
  Player& operator=(Player&&) noexcept;
  ~Player();

  [[nodiscard]] const Facts& facts() const;
  /// With the options' values and textures.
  [[nodiscard]] const Graph& graph() const;
  /// The graph with the user's values and textures, and what each of its samplers reads.
  [[nodiscard]] const Job& job() const;

  /// Generates the code that `draw` runs. Call it once, before `draw` and `copy`.
  void compile(const CodeOptions& options);

  /// A player that shares this one's code, still textures and threads, and has a time line of its
  /// own. Both may draw at once. Standard input cannot be shared.
  [[nodiscard]] Player copy() const;

  /// Writes every pixel of `target`, whose top left lies at `origin` in the frame. With feedback,
  /// an earlier frame than the last is played again from frame 0.
  void draw(const FrameTime& time, const ImageView& target, Point origin = {},
            const Subsample& subsample = {});

  /// Whether standard input has ended before this frame.
  [[nodiscard]] bool ended_before(const FrameTime& time);

  /// Fills left and right pairs from the sound pass, at 44,100 a second. It needs no `compile`, and
  /// may run beside `draw`.
  void draw_sound(std::int64_t first_sample, std::span<float> stereo);

  /// What is suspect about all that this player and its copies have drawn. Black is suspect
  /// only once the render is `complete`.
  [[nodiscard]] std::vector<Diagnostic> findings(bool complete) const;
  /// Gives the monitor those of a complete render.
  void report_findings() const;

  /// Where each scope lies at that moment.
  [[nodiscard]] std::vector<Canvas> canvases_at(const FrameTime& time);

  /// Runs `work` so that the TBB tasks it starts keep within RenderOptions::threads.
  void run_on_threads(const std::function<void()>& work) const;

  /// See Renderer. These come after `compile`, and copies do not share their effects.
  /// `set` returns false, and does nothing, for a knob that is not a uniform.
  [[nodiscard]] bool set(const std::string& name, const NewValue& value);
  void set_texture(const std::string& name, const ImageView& picture);
  [[nodiscard]] std::vector<BufferFacts> buffers() const;
  void read_buffer(const std::string& name, const ImageView& target);
  void set_mouse(std::optional<Point> mouse);
  void send(const Event& event);
  void clear_events();
  [[nodiscard]] std::vector<double> get(const std::string& name) const;

  /// Takes the events and the live pictures of a player that has the same services and textures.
  void take_over_from(Player& other);

 private:
  struct State;
  explicit Player(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace whorl::render
