#include "media/input.h"

#include <fmt/core.h>

#include "base/error.h"
#include "media/decoders.h"
#include "media/ffmpeg.h"
#include "media/svg.h"
#include "media/webp_decoder.h"

namespace whorl::media {
namespace {

std::string read_start(const std::filesystem::path& file, std::size_t most) {
  auto content = os::open_regular_file(file).read_all(most);
  if (!content) {
    throw Failure(Code::unreadable_file,
                  fmt::format("cannot read '{}': {}", file.string(), os::last_error()));
  }
  return std::move(*content);
}

/// Tells the formats that a library reads by their first bytes. Null for those left to ffmpeg.
decltype(&decode_png) decoder_for(std::string_view start) {
  if (start.starts_with("\x89PNG\r\n\x1a\n")) return decode_png;
  if (start.starts_with("\xff\xd8\xff")) return decode_jpeg;
  if (start.starts_with("\x76\x2f\x31\x01")) return decode_exr;
  // Either byte order, and TIFF or BigTIFF.
  for (const char* signature : {"II*\0", "MM\0*", "II+\0", "MM\0+"}) {
    if (start.starts_with(std::string_view(signature, 4))) return decode_tiff;
  }
  return nullptr;
}

}  // namespace

PictureFile read_picture_file(const std::filesystem::path& file) {
  constexpr std::size_t most_megabytes = 400;
  const std::uintmax_t size = std::filesystem::file_size(file);
  if (size > most_megabytes << 20) {
    throw Failure(Code::limit, fmt::format("'{}' is past the limit of {} MB for a picture",
                                           file.string(), most_megabytes));
  }
  return {{static_cast<std::int64_t>(size), fmt::format("the file '{}'", file.string())},
          read_start(file, size)};
}

std::variant<Image, Clip> open_input(const std::filesystem::path& file,
                                     const std::atomic<bool>* cancel, double svg_scale) {
  // An SVG's own element may follow a long comment.
  constexpr std::size_t signature_bytes = 16 << 10;
  const std::string start = read_start(file, signature_bytes);
  if (start.starts_with("RIFF") && start.substr(0, 12).ends_with("WEBP")) return open_webp(file);
  if (is_svg(start))
    return draw_svg(read_picture_file(file).bytes, file.string(), svg_scale, cancel);
  if (const auto decode = decoder_for(start)) {
    // A header says early on whether a PNG moves, and a long animation may be past the limit.
    constexpr std::size_t header_bytes = 4 << 20;
    const bool moves = decode == decode_png && is_animated_png(read_start(file, header_bytes));
    if (!moves) {
      const PictureFile content = read_picture_file(file);
      return decode(content.bytes, file.string());
    }
  }
  Probe found = probe(file, cancel);
  if (found.still) return decode_still(found.clip, cancel);
  return std::move(found.clip);
}

Image load_image(const std::filesystem::path& file, const std::atomic<bool>* cancel) {
  auto input = open_input(file, cancel);
  if (auto* image = std::get_if<Image>(&input)) return std::move(*image);
  throw Failure(Code::invalid_value,
                fmt::format("'{}' is video or sound, not a still picture", file.string()));
}

}  // namespace whorl::media
