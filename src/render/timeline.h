#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "render/audio_meter.h"
#include "render/controls.h"
#include "render/feed.h"
#include "render/job.h"
#include "render/layer_tiles.h"
#include "render/values.h"

namespace whorl::render {

/// Draws a compiled job's frames, and holds all that changes as it does: buffers, values, clips.
class Timeline {
 public:
  /// `job` must outlive it.
  explicit Timeline(const Job& job);

  /// `target` lies within the frame. Throws Failure.
  void draw(Moment moment, const backend::MemoryTarget& target, const Subsample& subsample);

  bool input_ended_before(const Moment& moment);

  /// By scope.
  std::vector<Canvas> canvases_at(Moment moment);

  /// Copies a picture of the right shape into the live textures of this name.
  void show_live(const std::string& name, const ImageView& picture);
  /// The same for the stills that were made from the picture with this name.
  void replace_still(const std::filesystem::path& name, const ImageView& picture);

  /// See Player.
  [[nodiscard]] std::vector<BufferFacts> buffers() const;
  void read_buffer(const std::string& name, ImageView target);
  void take_over_from(Timeline& other);

  Values values;
  Controls controls;
  std::atomic<bool> saw_nan = false;  ///< In the picture, or in one of its layers.

 private:
  struct BufferState {
    Size size;
    /// Made on first use. The first is the one to read; the second is there if it is doubled.
    std::array<std::unique_ptr<backend::Texture>, 2> textures;
    std::uint64_t version = 0;
    bool in_tiles = false;  ///< Its pass was last drawn in tiles, so the texture is out of date.
    int draws_untiled = 0;  ///< How many more times it is drawn whole, in case it stays the same.
  };
  /// All that decides what a pass draws. While it stays the same, the pass is not drawn again.
  struct PassInputs {
    std::vector<std::uint32_t> words;
    std::vector<std::uint64_t> versions;  ///< Of its target and its textures.
    std::array<float, 2> offset = {};

    bool operator==(const PassInputs&) const = default;
  };

  /// Nothing for a buffer that the caller cannot read.
  [[nodiscard]] std::optional<BufferFacts> facts_of_buffer(int buffer) const;
  void play_feedback(const Moment& moment);
  [[nodiscard]] bool is_due(int pass, bool stateful) const;
  void run(const Moment& moment, const backend::MemoryTarget* picture, const Subsample& subsample);
  void resize_buffers(bool stateful);
  backend::Texture& texture_of(int buffer, std::size_t which);
  int current_source(const Binding& binding);
  void gather_textures(int pass, const Moment& moment);
  void draw_buffer(int pass, const Subsample& subsample);
  /// Adds the pass's textures, and runs its vertex shader, whose results are kept in `words`.
  backend::Draw completed(int pass, backend::Draw draw, std::vector<std::uint32_t>& words);
  void draw_pass(int pass, Size size, const backend::Draw& given);

  const Job& job_;
  StandardInput input_;
  std::deque<Feed> feeds_;
  std::optional<AudioMeter> meter_;
  std::vector<BufferState> buffers_;
  std::vector<PassInputs> last_inputs_;  ///< By pass.
  LayerTiles tiles_;
  std::int64_t played_ = -1;  ///< The last frame whose feedback has been drawn.
  double played_fps_ = 0;

  std::int64_t frame_ = 0;  ///< The one that is being drawn.

  // For the pass being drawn, by sampler.
  std::vector<const backend::Texture*> textures_;
  std::vector<TextureFacts> facts_;
  std::vector<std::uint64_t> versions_;
};

}  // namespace whorl::render
