#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "media/clip.h"
#include "media/image.h"

namespace whorl::media {

struct VideoFrame {
  const Image* image = nullptr;  ///< It lasts until the reader's next call.
  /// The same as in the call before only if the picture is the same.
  std::int64_t serial = 0;
};

/// Moving pictures, streamed in constant memory. One thread uses it at a time.
class VideoReader {
 public:
  virtual ~VideoReader() = default;

  [[nodiscard]] virtual Size size() const = 0;

  /// The frame that shows at a time from the first frame: the first one before the start, the
  /// last one after the end. Going forward is cheap; going back starts the decoder again, so a
  /// caller may loop a clip by wrapping the time. Throws Failure.
  virtual VideoFrame frame_at(double seconds) = 0;

  /// Whether a stream of unknown length has ended before this time. It may read up to there.
  virtual bool ended_before(double /*seconds*/) { return false; }
};

/// `clip` has video. Nothing is started until the first frame is asked for.
std::unique_ptr<VideoReader> open_video(const Clip& clip, const std::atomic<bool>* cancel);

/// Raw RGBA frames from a descriptor that the caller keeps open, such as standard input. Frame k
/// shows from k / fps. It cannot go back: an earlier time gives the current frame.
std::unique_ptr<VideoReader> open_raw_video(int descriptor, Size size, PixelFormat format,
                                            double fps, const std::atomic<bool>* cancel);

}  // namespace whorl::media
