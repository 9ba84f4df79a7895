#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "media/clip.h"
#include "media/image.h"
#include "whorl/export.h"
#include "whorl/monitor.h"

namespace whorl::media {

using Frame = std::shared_ptr<const Image>;

/// Turns frames into files. Each frame goes through three steps, so that the costly middle one can
/// run for several frames at once. Every step throws Failure. An encoder that is dropped before
/// `finish` leaves no partial file.
class Encoder {
 public:
  /// The last step: one at a time, in the frames' order. May be empty.
  using Write = std::function<void()>;
  /// The middle step: on any thread, beside any other step. May be empty.
  using Compress = std::function<Write()>;

  virtual ~Encoder() = default;

  /// How many frames from across the animation it would like to `preview` before the first.
  [[nodiscard]] virtual int previews_wanted() const { return 0; }
  virtual void preview(const Image& /*frame*/) {}

  /// The first step: one at a time, in the frames' order. It may keep a frame or two for a while.
  virtual Compress accept(Frame frame) = 0;

  /// Call it once, after the last write.
  virtual void finish() = 0;
};

/// What every encoder is told.
struct Stream {
  std::filesystem::path path;
  Size size;
  PixelFormat format = PixelFormat::rgba8;
  double fps = 30;
  std::optional<std::int64_t> frames;  ///< Unknown while frames come from a pipe.
  bool opaque = false;                 ///< Every pixel is known to be.
  EncoderOptions options;
  int threads = 0;  ///< For ffmpeg; 0 lets it choose.
  Monitor monitor;
  /// Where frames come unevenly: the second at which each begins, then that at which the last ends.
  /// They outlive the encoder. Otherwise it is empty, and each frame lasts 1 / `fps`.
  std::span<const double> times;
  Chroma chroma = Chroma::yuv420;    ///< For a video whose codec has the choice.
  std::optional<int> sound_bitrate;  ///< Bits a second for each of a video's sound tracks.
  bool pixel_art = false;  ///< Each pixel's exact colour matters, so no default may change one.

  /// Whether the usual settings would take many seconds and megabytes: 512x512 for two seconds.
  [[nodiscard]] bool is_large() const {
    constexpr double most_pixels_when_small = 16e6;
    return !frames || (*frames > 1 && static_cast<double>(*frames) * size.width * size.height >
                                          most_pixels_when_small);
  }

  /// Seconds from the start of the first frame to the start of this one.
  [[nodiscard]] double start_of(std::int64_t index) const {
    return times.empty() ? static_cast<double>(index) / fps : times[index] - times.front();
  }
  [[nodiscard]] double seconds_of(std::int64_t index) const {
    return times.empty() ? 1 / fps : times[index + 1] - times[index];
  }
};

/// How long a frame lasts in whole ticks. The roundings never add up to more than half a tick.
std::int64_t frame_ticks(const Stream& stream, std::int64_t index, int ticks_per_second);

struct Ratio {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
};

/// A fraction near a positive number, with neither part over `largest`: 30000/1001 for 29.97002997.
Ratio nearest_ratio(double value, std::int64_t largest);

std::unique_ptr<Encoder> apng_encoder(const Stream& stream);
/// One frame makes a still.
std::unique_ptr<Encoder> webp_encoder(const Stream& stream);
/// A picture with large partly transparent areas is put over black, unless `cut_out` says to make
/// each of its pixels opaque or transparent.
std::unique_ptr<Encoder> gif_encoder(const Stream& stream, bool cut_out);
/// One PNG too large to hold in memory. Its "frames" are bands of rows, from the top.
std::unique_ptr<Encoder> banded_png_encoder(const Stream& stream);

}  // namespace whorl::media
