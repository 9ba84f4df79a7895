#include "media/frame_converter.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "media/pixels.h"
#include "media/tone_map.h"

namespace whorl::media {
namespace {

/// ffmpeg sends green, blue, red and perhaps alpha.
void interleave_floats(const float* planes, bool has_alpha, Image& image) {
  const std::size_t count = image.pixel_count();
  for (std::size_t i = 0; i < count; ++i) {
    const std::array pixel = {planes[2 * count + i], planes[i], planes[count + i],
                              has_alpha ? planes[3 * count + i] : 1};
    std::ranges::copy(pixel, image.row<float>(0) + 4 * i);
  }
}

}  // namespace

FrameConverter::Layout FrameConverter::layout_of(const VideoTrack& track) {
  const std::string& format = track.coding.pixel_format;
  if (!track.coding.matrix.empty()) return Layout::yuv;
  if (track.format == PixelFormat::rgba8) return Layout::bytes;
  // Any conversion would clamp floats.
  return format == "gbrpf32le" || format == "gbrapf32le" ? Layout::float_planes : Layout::words;
}

FrameConverter::FrameConverter(const VideoTrack& track)
    : coding_(track.coding),
      layout_(layout_of(track)),
      planes_{track.size, track.detail, track.has_alpha},
      image_(track.size, track.format) {
  const std::size_t pixels = image_.pixel_count();
  std::size_t bytes = 0;
  if (layout_ == Layout::yuv) bytes = planes_.byte_count();
  if (layout_ == Layout::words) bytes = 8 * pixels;
  if (layout_ == Layout::float_planes) bytes = (track.has_alpha ? 16 : 12) * pixels;
  input_memory_.resize(static_cast<std::int64_t>(bytes), "a frame from ffmpeg");
  input_.resize(bytes);
  if (layout_ == Layout::yuv && track.format == PixelFormat::rgba8 && needs_tone_map(coding_)) {
    floats_ = Image(track.size, PixelFormat::rgba32f);
  }
}

std::string FrameConverter::filters() const {
  // Scaling does nothing unless the size or the layout differs, as it may in mid-stream.
  std::string scale = fmt::format("scale={}:{}:flags=bicubic+accurate_rnd+full_chroma_int",
                                  planes_.size.width, planes_.size.height);
  std::string format = coding_.pixel_format;
  if (layout_ == Layout::bytes) format = "rgba";
  if (layout_ == Layout::words) format = "rgba64le";
  if (layout_ == Layout::yuv) {
    scale += fmt::format(":in_range={0}:out_range={0}", coding_.full_range ? "pc" : "tv");
    // "yuvj420p" is the older name of full-range "yuv420p".
    if (format != planes_.name().insert(3, "j")) format = planes_.name();
  }
  return fmt::format("{},format={}", scale, format);
}

std::span<std::byte> FrameConverter::input() {
  return input_.empty() ? image_.bytes() : std::as_writable_bytes(std::span(input_));
}

void FrameConverter::unpack(Image& target) const {
  if (layout_ == Layout::yuv) {
    planes_to_rgba(input_.data(), planes_, luma_weights(coding_.matrix), coding_.full_range,
                   target);
  } else if (layout_ == Layout::float_planes) {
    interleave_floats(reinterpret_cast<const float*>(input_.data()), planes_.has_alpha, target);
  } else {
    const auto* words = reinterpret_cast<const std::uint16_t*>(input_.data());
    std::transform(words, words + 4 * target.pixel_count(), target.row<float>(0),
                   [](float word) { return word / 65535; });
  }
}

void FrameConverter::convert() {
  if (layout_ == Layout::bytes) return;
  const bool by_way_of_floats = floats_.pixel_count() > 0;
  Image& target = by_way_of_floats ? floats_ : image_;
  unpack(target);
  if (layout_ != Layout::float_planes && needs_tone_map(coding_)) tone_map(coding_, target);
  if (by_way_of_floats) quantise(floats_, false, {}, image_);
}

}  // namespace whorl::media
