#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "media/bytes.h"
#include "media/clip.h"
#include "media/image.h"
#include "media/yuv.h"

namespace whorl::media {

/// Turns the frames that ffmpeg decodes into RGBA. It asks for them as nearly as possible as they
/// are stored, since ffmpeg's own conversions differ from release to release.
class FrameConverter {
 public:
  explicit FrameConverter(const VideoTrack& track);

  /// ffmpeg's filters that give frames of the size that is shown, in the layout that is expected.
  [[nodiscard]] std::string filters() const;

  /// Where to put one frame's bytes.
  [[nodiscard]] std::span<std::byte> input();
  /// Converts them into `image`.
  void convert();

  [[nodiscard]] Image& image() { return image_; }

 private:
  enum class Layout : std::uint8_t { yuv, bytes, words, float_planes };

  static Layout layout_of(const VideoTrack& track);
  void unpack(Image& target) const;

  VideoCoding coding_;
  Layout layout_;
  Planes planes_;
  Reservation input_memory_;
  Bytes input_;   ///< Empty where ffmpeg writes straight into the image.
  Image floats_;  ///< A step on the way, where the image holds bytes.
  Image image_;
};

}  // namespace whorl::media
