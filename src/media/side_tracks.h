#pragma once

#include <optional>
#include <vector>

#include "media/encoder.h"
#include "media/ffmpeg.h"
#include "media/soundtrack.h"
#include "media/video_codecs.h"

namespace whorl::media {

/// How a video gets its sound, and what it keeps of the clip that it was made from.
struct SideTracks {
  /// The sounds that must be sent beside the pictures. The others are copied as they are.
  std::vector<Mix> sent;
  /// For the original clip, if it is to be ffmpeg's second input.
  std::optional<Words> input_words;
  Words output_words;
};

/// Tells the user which parts of a clip are left out, if any are.
void note_not_kept(const Monitor& monitor, const Clip& clip, const std::vector<std::string>& parts);

/// Notes the tracks that the container cannot hold.
SideTracks plan_side_tracks(const Soundtrack& sound, Container container, const Stream& stream);

}  // namespace whorl::media
