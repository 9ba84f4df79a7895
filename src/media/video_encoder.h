#pragma once

#include <memory>

#include "media/encoder.h"
#include "media/soundtrack.h"
#include "media/video_codecs.h"

namespace whorl::media {

/// Starts ffmpeg. Frames are bytes, or floats for a depth over 8. Sound is drawn as frames are
/// written, on the thread that writes them.
std::unique_ptr<Encoder> video_encoder(const Stream& stream, Container container,
                                       const Soundtrack& sound);

}  // namespace whorl::media
