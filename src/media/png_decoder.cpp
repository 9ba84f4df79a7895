#include <fmt/core.h>
#include <spng.h>

#include <cstring>
#include <memory>

#include "base/error.h"
#include "media/decoders.h"

namespace whorl::media {
namespace {

/// Turns the 16-bit channels at the start of a float picture's memory into floats. It goes
/// backwards, so each is read before it is overwritten.
void widen(Image& image) {
  for (std::size_t i = 4 * image.pixel_count(); i-- > 0;) {
    std::uint16_t word = 0;
    std::memcpy(&word, image.row(0) + 2 * i, sizeof word);
    image.row<float>(0)[i] = static_cast<float>(word) / 65535;
  }
}

/// Call it after the pixels have been decoded, because some programs write EXIF last.
PictureTags png_tags(spng_ctx* png, const spng_ihdr& header) {
  const bool grey = header.color_type == SPNG_COLOR_TYPE_GRAYSCALE ||
                    header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
  PictureTags tags = {.model = grey ? ColorModel::grey : ColorModel::rgb};
  if (spng_iccp profile{}; spng_get_iccp(png, &profile) == 0) {
    tags.profile.assign(profile.profile, profile.profile_len);
  }
  spng_exif exif{};
  if (spng_get_exif(png, &exif) == 0 ||
      (spng_decode_chunks(png) == 0 && spng_get_exif(png, &exif) == 0)) {
    tags.orientation = exif_orientation({exif.data, exif.length});
  }
  return tags;
}

}  // namespace

Image decode_png(std::string_view content, const std::string& name) {
  const auto check = [&](int error) {
    if (error == 0) return;
    throw Failure(Code::damaged_file,
                  fmt::format("'{}' is a damaged PNG: {}", name, spng_strerror(error)));
  };
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
  constexpr std::size_t most_metadata = 64 << 20;
  check(spng_set_chunk_limits(png.get(), most_metadata, most_metadata));
  check(spng_set_png_buffer(png.get(), content.data(), content.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(png.get(), &header));

  const bool deep = header.bit_depth == 16;
  const PixelFormat format = deep ? PixelFormat::rgba32f : PixelFormat::rgba8;
  Image image = blank_picture(header.width, header.height, format, name);
  check(spng_decode_image(png.get(), image.row(0), image.bytes().size(),
                          deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  if (deep) widen(image);
  return as_shown(std::move(image), png_tags(png.get(), header));
}

bool is_animated_png(std::string_view content) {
  const auto number_at = [&](std::size_t at) {
    std::size_t number = 0;
    for (const unsigned char byte : content.substr(at, 4)) number = number << 8 | byte;
    return number;
  };
  // Each chunk is a length, a type, the data and a checksum. acTL starts with the frame count.
  for (std::size_t at = 8; at + 12 <= content.size(); at += 12 + number_at(at)) {
    const std::string_view type = content.substr(at + 4, 4);
    if (type == "acTL") return number_at(at + 8) > 1;
    if (type == "IDAT") break;
  }
  return false;
}

}  // namespace whorl::media
