#include "media/matroska.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace whorl::media {
namespace {

enum class ElementId : std::uint32_t {
  ebml = 0x1a45dfa3,
  doc_type = 0x4282,
  segment = 0x18538067,
  info = 0x1549a966,
  timestamp_scale = 0x2ad7b1,
  tracks = 0x1654ae6b,
  track_entry = 0xae,
  track_number = 0xd7,
  track_type = 0x83,
  codec_id = 0x86,
  language = 0x22b59c,
  default_duration = 0x23e383,
  video = 0xe0,
  pixel_width = 0xb0,
  pixel_height = 0xba,
  uncompressed_fourcc = 0x2eb524,
  audio = 0xe1,
  sampling_frequency = 0xb5,
  channels = 0x9f,
  bit_depth = 0x6264,
  cluster = 0x1f43b675,
  timestamp = 0xe7,
  simple_block = 0xa3,
};

constexpr std::uint64_t unknown_size = (std::uint64_t{1} << 56) - 1;
constexpr int nanoseconds_in_tick = 1000;

/// `more` bytes of its content follow later.
Bytes element(ElementId id, std::initializer_list<Bytes> content, std::uint64_t more = 0) {
  const auto number = static_cast<std::uint32_t>(id);
  for (const Bytes& part : content) more += part.size();
  Bytes out;
  append_big(out, number, static_cast<int>(std::bit_width(number) + 7) / 8);
  out.push_back(1);  // The size has seven bytes.
  append_big(out, more, 7);
  for (const Bytes& part : content) append(out, part);
  return out;
}

Bytes number_element(ElementId id, std::uint64_t number) {
  Bytes content;
  append_big(content, number, 8);
  return element(id, {content});
}

Bytes text_element(ElementId id, std::string_view text) {
  return element(id, {Bytes(text.begin(), text.end())});
}

/// ffmpeg's own codes have 'Y', the number of planes, the subsampling and the depth.
Bytes fourcc_of(const std::optional<Planes>& planes) {
  if (!planes) return {'R', 'G', 'B', 'A'};
  const int chroma = static_cast<int>(planes->detail.chroma);
  if (planes->detail.depth == 8 && !planes->has_alpha) {
    const std::string_view usual = std::array{"I420", "Y42B", "444P"}[chroma];
    return {usual.begin(), usual.end()};
  }
  return {'Y', static_cast<std::uint8_t>(planes->has_alpha ? '4' : '3'),
          std::array<std::uint8_t, 3>{11, 10, 0}[chroma],
          static_cast<std::uint8_t>(planes->detail.depth)};
}

Bytes track_element(std::size_t number, std::string_view codec, const Bytes& details) {
  using enum ElementId;
  const int type = codec.starts_with("V_") ? 1 : 2;
  return element(track_entry,
                 {number_element(track_number, number), number_element(track_type, type),
                  text_element(codec_id, codec), text_element(language, "und"), details});
}

}  // namespace

Bytes matroska_header(Size size, const std::optional<Planes>& planes, double fps,
                      std::span<const SoundFormat> sounds) {
  using enum ElementId;
  Bytes picture = number_element(default_duration, std::llround(1e9 / fps));
  append(picture, element(video, {number_element(pixel_width, size.width),
                                  number_element(pixel_height, size.height),
                                  element(uncompressed_fourcc, {fourcc_of(planes)})}));
  Bytes entries = track_element(1, "V_UNCOMPRESSED", picture);
  for (std::size_t i = 0; i < sounds.size(); ++i) {
    const auto rate = std::bit_cast<std::uint64_t>(static_cast<double>(sounds[i].rate));
    append(entries, track_element(i + 2, "A_PCM/FLOAT/IEEE",
                                  element(audio, {number_element(sampling_frequency, rate),
                                                  number_element(channels, sounds[i].channels),
                                                  number_element(bit_depth, 32)})));
  }
  Bytes out = element(ebml, {text_element(doc_type, "matroska")});
  append(out, element(segment, {}, unknown_size));
  append(out, element(info, {number_element(timestamp_scale, nanoseconds_in_tick)}));
  append(out, element(tracks, {entries}));
  return out;
}

Bytes matroska_block_header(int track, double seconds, std::size_t data_bytes) {
  Bytes start;
  // One byte keeps the pictures at an even address, which libvpx needs for 16-bit samples.
  track == 1 ? append_big(start, 0x80 | track, 1) : append_big(start, 0x4000 | track, 2);
  append_big(start, 0, 2);  // It has its cluster's time.
  start.push_back(0x80);    // It is a key frame.
  const std::int64_t ticks = std::llround(seconds * 1e9 / nanoseconds_in_tick);
  return element(ElementId::cluster,
                 {number_element(ElementId::timestamp, ticks),
                  element(ElementId::simple_block, {start}, data_bytes)},
                 data_bytes);
}

}  // namespace whorl::media
