#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <variant>

#include "media/input.h"
#include "media/video_reader.h"

// ffmpeg cannot read an animated WebP, so libwebp reads both kinds. Pictures come as decoders.h
// describes, and both functions throw Failure with the file's name.

namespace whorl::media {

/// VideoTrack::codec for a clip that `open_webp_animation` plays.
constexpr std::string_view webp_animation_codec = "animated webp";

/// A picture if the file has one frame, and otherwise a clip.
std::variant<Image, Clip> open_webp(const std::filesystem::path& file);

std::unique_ptr<VideoReader> open_webp_animation(const Clip& clip, const std::atomic<bool>* cancel);

}  // namespace whorl::media
