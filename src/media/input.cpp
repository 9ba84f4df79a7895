#include "media/input.h"

#include <fmt/core.h>

#include "base/error.h"
#include "media/decoders.h"
#include "media/ffmpeg.h"

namespace whorl::media {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view jpeg_signature = "\xff\xd8\xff";

std::string read_start(const std::filesystem::path& file, std::size_t most) {
  auto content = os::open_regular_file(file).read_all(most);
  if (!content)
    throw Failure(Code::unreadable_file,
                  fmt::format("cannot read '{}': {}", file.string(), os::last_error()));
  return std::move(*content);
}

std::string read_whole(const std::filesystem::path& file) {
  constexpr std::size_t most_megabytes = 400;
  if (std::filesystem::file_size(file) > most_megabytes << 20) {
    throw Failure(Code::limit, fmt::format("'{}' is past the limit of {} MB for a picture",
                                           file.string(), most_megabytes));
  }
  return read_start(file, most_megabytes << 20);
}

}  // namespace

std::variant<Image, Clip> open_input(const std::filesystem::path& file,
                                     const std::atomic<bool>* cancel) {
  const std::string start = read_start(file, 65536);
  if (start.starts_with(png_signature) && !is_animated_png(start)) {
    return decode_png(read_whole(file), file.string());
  }
  if (start.starts_with(jpeg_signature)) return decode_jpeg(read_whole(file), file.string());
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
