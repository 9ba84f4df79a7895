#include "media/picture_tags.h"

#include <fmt/core.h>
#include <libexif/exif-data.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <string>

#include "base/error.h"
#include "media/color_profile.h"

namespace whorl::media {
namespace {

bool is_transposed(int orientation) { return orientation >= 5 && orientation <= 8; }

template <typename Pixel>
Image turned_upright(const Image& stored, int orientation) {
  const bool mirror_x = orientation % 4 >= 2;
  const bool mirror_y = orientation == 3 || orientation == 4 || orientation >= 7;
  const Size size = upright_size(stored.size(), orientation);
  Image shown(size, stored.format());
  for (int y = 0; y < stored.size().height; ++y) {
    for (int x = 0; x < stored.size().width; ++x) {
      Point to = is_transposed(orientation) ? Point{y, x} : Point{x, y};
      if (mirror_x) to.x = size.width - 1 - to.x;
      if (mirror_y) to.y = size.height - 1 - to.y;
      shown.row<Pixel>(to.y)[to.x] = stored.row<Pixel>(y)[x];
    }
  }
  return shown;
}

template <typename Change>
void change_pixels(Image& image, Change change) {
  for (std::size_t i = 0; i < 4 * image.pixel_count(); i += 4) {
    if (image.format() == PixelFormat::rgba8) {
      change(image.row(0) + i);
    } else {
      change(image.row<float>(0) + i);
    }
  }
}

/// Colour under no alpha is kept as it is, since a shader may read it as data.
struct Straighten {
  void operator()(std::uint8_t* pixel) const {
    const int alpha = pixel[3];
    for (int c = 0; c < 3 && alpha > 0; ++c) {
      pixel[c] = std::min(255, (255 * pixel[c] + alpha / 2) / alpha);
    }
  }
  void operator()(float* pixel) const {
    for (int c = 0; c < 3 && pixel[3] > 0 && pixel[3] < 1; ++c) pixel[c] /= pixel[3];
  }
};

/// With no profile to go by, each ink takes away its share of one primary, and black of all three.
struct InksToLight {
  void operator()(std::uint8_t* pixel) const {
    for (int c = 0; c < 3; ++c) pixel[c] = (pixel[c] * pixel[3] + 127) / 255;
    pixel[3] = 255;
  }
  void operator()(float* pixel) const {
    for (int c = 0; c < 3; ++c) pixel[c] *= pixel[3];
    pixel[3] = 1;
  }
};

}  // namespace

Image blank_picture(std::int64_t width, std::int64_t height, PixelFormat format,
                    std::string_view name) {
  if (width <= 0 || height <= 0) {
    throw Failure(Code::damaged_file, fmt::format("'{}' is damaged: it has no pixels", name));
  }
  check_readable_size(width, height, format, name);
  Image image({static_cast<int>(width), static_cast<int>(height)}, format);
  std::memset(image.row(0), 0, image.bytes().size());
  return image;
}

int exif_orientation(std::string_view exif) {
  if (exif.empty()) return 1;
  constexpr std::string_view prefix("Exif\0\0", 6);
  const std::string block = std::string(exif.starts_with(prefix) ? "" : prefix).append(exif);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  if (!data) return 1;
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

Size upright_size(Size stored, int orientation) {
  return is_transposed(orientation) ? Size{stored.height, stored.width} : stored;
}

Image as_shown(Image stored, const PictureTags& tags) {
  if (tags.premultiplied) change_pixels(stored, Straighten());
  const bool converted = convert_to_srgb(stored, tags.model, tags.profile);
  if (!converted && tags.model == ColorModel::cmyk) change_pixels(stored, InksToLight());
  if (tags.orientation < 2 || tags.orientation > 8) return stored;
  return stored.format() == PixelFormat::rgba8
             ? turned_upright<std::uint32_t>(stored, tags.orientation)
             : turned_upright<std::array<float, 4>>(stored, tags.orientation);
}

}  // namespace whorl::media
