#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "media/video_reader.h"
#include "render/moment.h"
#include "render/sound_texture.h"
#include "render/sources.h"

namespace whorl::render {

/// Where a clip is after playing for this long.
double seconds_into(const media::Clip& clip, double played, bool loops);

/// Raw frames on standard input, which any number of feeds may show.
class StandardInput {
 public:
  /// The sources that read it say what format it has. Throws Failure if they disagree.
  StandardInput(Size size, std::span<const Source> sources, const std::atomic<bool>* cancel);

  /// Its first frame is the first one asked for, wherever on the time line that is.
  media::VideoFrame frame_at(const Moment& moment);
  bool ended_before(const Moment& moment);

 private:
  double seconds_in(const Moment& moment);

  Size size_;
  std::optional<PixelFormat> format_;
  const std::atomic<bool>* cancel_;
  std::unique_ptr<media::VideoReader> reader_;
  double start_ = 0;
};

/// Keeps a source's texture up to date, on one time line.
class Feed {
 public:
  /// The arguments must outlive it.
  Feed(const Source& source, const backend::Backend& backend, StandardInput& input,
       const std::atomic<bool>* cancel);

  const backend::Texture& texture_at(const Moment& moment);

  /// Frees its memory and its decoder, until it is next asked for a texture.
  void rest();

  /// Changes whenever the texels do.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// How far its clip has played; 0 if it has none.
  [[nodiscard]] double seconds_at(const Moment& moment) const;

  /// Replaces the texels. The view's stride is not 0.
  void show(const ImageView& picture);
  /// Shows other files in place of a still's own, which have the same names, sizes and formats.
  void replace_still(const OpenFiles& files);
  /// Takes the texture of another feed of the same source.
  void take_picture(Feed& other) { texture_ = std::move(other.texture_); }

 private:
  void show_frame(const media::VideoFrame& frame);
  void show_sound(double seconds);
  void show_keys(const Keys& keys);

  const Source& source_;
  const backend::Backend& backend_;
  StandardInput& input_;
  const std::atomic<bool>* cancel_;
  std::unique_ptr<media::VideoReader> video_;
  std::optional<SoundAnalyser> sound_;
  std::unique_ptr<backend::Texture> texture_;
  std::uint64_t version_ = 0;
  std::int64_t shown_ = 0;  ///< The frame's serial, or the sound's sample.
  Keys shown_keys_;
};

}  // namespace whorl::render
