#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "media/ffmpeg.h"

namespace whorl::media {

enum class Container : std::uint8_t { mp4, webm, mov, mkv };

/// Without the dot.
std::string ending_of(Container container);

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

/// ffmpeg's options for it. `uneven` is for frames that do not all last as long.
Words codec_words(const Codec& codec, std::optional<int> quality, bool uneven);

}  // namespace whorl::media
