#include <fmt/core.h>
#include <libexif/exif-data.h>
#include <turbojpeg.h>

#include <memory>
#include <span>

#include "base/error.h"
#include "media/decoders.h"
#include "media/stills.h"

namespace whorl::media {
namespace {

using Handle = std::unique_ptr<void, int (*)(tjhandle)>;

/// From 1, upright, to 8.
int exif_orientation(std::span<const unsigned char> file) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(file.data(), file.size()), exif_data_unref);
  if (!exif) return 1;
  const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

Image upright(Image stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transpose = orientation >= 5;
  const bool mirror_x = orientation % 4 >= 2;
  const bool mirror_y = orientation == 3 || orientation == 4 || orientation >= 7;
  const auto [width, height] = stored.size();
  Image shown(transpose ? Size{height, width} : stored.size());
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      Point to = transpose ? Point{y, x} : Point{x, y};
      if (mirror_x) to.x = shown.size().width - 1 - to.x;
      if (mirror_y) to.y = shown.size().height - 1 - to.y;
      shown.row<std::uint32_t>(to.y)[to.x] = stored.row<std::uint32_t>(y)[x];
    }
  }
  return shown;
}

/// Photoshop and its followers store each ink inverted, so that 255 is none.
void inks_to_light(Image& image) {
  for (std::size_t i = 0; i < image.pixel_count(); ++i) {
    std::uint8_t* pixel = image.row(0) + 4 * i;
    for (int c = 0; c < 3; ++c) pixel[c] = (pixel[c] * pixel[3] + 127) / 255;
    pixel[3] = 255;
  }
}

}  // namespace

Image decode_jpeg(std::string_view content, const std::string& name) {
  const Handle jpeg(tjInitDecompress(), tjDestroy);
  const auto check = [&](int status) {
    if (status == 0) return;
    // Stray bytes between markers are harmless and common. A file cut short is not.
    const std::string_view reason = tjGetErrorStr2(jpeg.get());
    const bool lost_pixels = reason.find("emature end") != std::string_view::npos;
    if (tjGetErrorCode(jpeg.get()) == TJERR_WARNING && !lost_pixels) return;
    throw Failure(Code::damaged_file, fmt::format("'{}' is a damaged JPEG: {}", name, reason));
  };
  const std::span file(reinterpret_cast<const unsigned char*>(content.data()), content.size());
  Size size;
  int subsampling = 0;
  int space = 0;
  check(tjDecompressHeader3(jpeg.get(), file.data(), file.size(), &size.width, &size.height,
                            &subsampling, &space));
  check_readable_size(size.width, size.height, PixelFormat::rgba8, name);
  Image image(size);
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  check(tjDecompress2(jpeg.get(), file.data(), file.size(), image.row(0), size.width, 0,
                      size.height, inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS));
  if (inks) inks_to_light(image);
  return upright(std::move(image), exif_orientation(file));
}

Bytes encode_jpeg(const Image& image, const EncoderOptions& options) {
  const Handle jpeg(tjInitCompress(), tjDestroy);
  const int quality = options.quality.value_or(95);
  // Halving the colour's resolution blurs a shader's sharp edges, so only small files do it.
  const int subsampling = quality >= 90 ? TJSAMP_444 : TJSAMP_420;
  unsigned char* file = nullptr;
  unsigned long length = 0;
  const int status =
      tjCompress2(jpeg.get(), image.row(0), image.size().width, 0, image.size().height, TJPF_RGBX,
                  &file, &length, subsampling, quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owner(file, tjFree);
  if (status != 0)
    throw Failure(Code::cannot_write,
                  fmt::format("cannot make a JPEG: {}", tjGetErrorStr2(jpeg.get())));
  return {file, file + length};
}

}  // namespace whorl::media
