#include <fmt/core.h>
#include <png.h>
#include <zlib.h>

#include <bit>
#include <cstring>
#include <new>
#include <utility>
#include <vector>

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

std::size_t big_endian_number(std::string_view bytes) {
  std::size_t number = 0;
  for (const unsigned char byte : bytes.substr(0, 4)) number = number << 8 | byte;
  return number;
}

/// The data of the first chunk of this type, or nothing. The search ends at the chunk `last`.
std::string_view png_chunk(std::string_view content, std::string_view type, std::string_view last) {
  // Each chunk is a length, a type, the data and a checksum.
  for (std::size_t at = 8; at + 12 <= content.size();) {
    const std::size_t length = big_endian_number(content.substr(at));
    if (content.substr(at + 4, 4) == type) return content.substr(at + 8, length);
    if (content.substr(at + 4, 4) == last) break;
    at += 12 + length;
  }
  return {};
}

/// The ICC profile, if there is a whole one. libpng would drop some that Little CMS can use.
std::string png_profile(std::string_view content) {
  // The chunk is a title, two zero bytes, and a zlib stream. A profile starts with its length.
  const std::string_view chunk = png_chunk(content, "iCCP", "IDAT");
  const std::size_t title = chunk.find('\0');
  if (title == chunk.npos || title + 2 > chunk.size()) return {};
  const auto inflate_into = [stream = chunk.substr(title + 2)](std::string& bytes) {
    uLongf size = bytes.size();
    uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
               reinterpret_cast<const Bytef*>(stream.data()), stream.size());
    return size == bytes.size();
  };
  constexpr std::size_t longest_profile = 64 << 20;
  std::string profile(4, '\0');
  if (!inflate_into(profile) || big_endian_number(profile) > longest_profile) return {};
  profile.resize(big_endian_number(profile));
  return inflate_into(profile) ? profile : std::string();
}

/// Owns libpng's state. Its errors leave as exceptions, in place of the longjmp that it expects.
class PngReader {
 public:
  PngReader(std::string_view content, std::string name) : unread_(content), name_(std::move(name)) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_struct*, auto) {});
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
    // blank_picture has the limit on size, and the message for it.
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // This skips every optional chunk but transparency.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image pixels() {
    png_read_info(png_, info_);
    const bool deep = png_get_bit_depth(png_, info_) == 16;
    Image image = blank_picture(png_get_image_width(png_, info_), png_get_image_height(png_, info_),
                                deep ? PixelFormat::rgba32f : PixelFormat::rgba8, name_);
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    if (deep && std::endian::native == std::endian::little) png_set_swap(png_);
    const std::size_t row_bytes = std::size_t{png_get_image_width(png_, info_)} * (deep ? 8 : 4);
    std::vector<png_byte*> rows(png_get_image_height(png_, info_));
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = image.row(0) + y * row_bytes;
    png_read_image(png_, rows.data());
    if (deep) widen(image);
    return image;
  }

  bool is_grey() const { return (png_get_color_type(png_, info_) & PNG_COLOR_MASK_COLOR) == 0; }

 private:
  [[noreturn]] static void fail(png_struct* png, const char* reason) {
    const auto& reader = *static_cast<const PngReader*>(png_get_error_ptr(png));
    throw Failure(Code::damaged_file,
                  fmt::format("'{}' is a damaged PNG: {}", reader.name_, reason));
  }

  static void supply(png_struct* png, png_byte* bytes, std::size_t count) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) fail(png, "it ends too soon");
    std::memcpy(bytes, unread.data(), count);
    unread.remove_prefix(count);
  }

  std::string_view unread_;
  std::string name_;
  png_struct* png_ = nullptr;
  png_info* info_ = nullptr;
};

}  // namespace

Image decode_png(std::string_view content, const std::string& name) {
  PngReader reader(content, name);
  Image image = reader.pixels();
  // Some programs write EXIF after the pixels.
  const PictureTags tags = {.model = reader.is_grey() ? ColorModel::grey : ColorModel::rgb,
                            .orientation = exif_orientation(png_chunk(content, "eXIf", "IEND")),
                            .profile = png_profile(content)};
  return as_shown(std::move(image), tags);
}

bool is_animated_png(std::string_view content) {
  // acTL starts with the frame count.
  return big_endian_number(png_chunk(content, "acTL", "IDAT")) > 1;
}

}  // namespace whorl::media
