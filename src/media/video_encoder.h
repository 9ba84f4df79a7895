#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "media/encoder.h"
#include "media/soundtrack.h"

namespace whorl::media {

enum class Container : std::uint8_t { mp4, webm, mov, mkv };

struct Codec {
  enum class Kind : std::uint8_t { h264, h265, av1, vp9, prores, png };

  Kind kind;
  std::string_view name;
  std::string_view encoder;  ///< ffmpeg's name for it.
  bool holds_alpha;
  int usual_depth;
  int highest_depth;
};

/// The container's usual codec, or the one named. Throws Failure if it cannot hold that one.
const Codec& find_codec(Container container, const std::optional<std::string>& name);

/// Starts ffmpeg. Frames are bytes, or floats for a depth over 8.
std::unique_ptr<Encoder> video_encoder(const Stream& stream, Container container,
                                       const Soundtrack& sound);

}  // namespace whorl::media
