#include "media/image.h"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <new>

#include "base/error.h"
#include "os/system.h"

namespace whorl::media {
namespace {

std::ptrdiff_t packed_stride(const ImageView& view) {
  return std::ptrdiff_t{view.size.width} * (view.format == PixelFormat::rgba8 ? 4 : 16);
}

}  // namespace

Image::Image(Size size, PixelFormat format) : size_(size), format_(format) {
  constexpr std::size_t cache_line = 64;
  constexpr std::size_t huge_page = 2 << 20;
  const bool large = byte_count() >= huge_page / 4;
  const std::size_t alignment = large ? huge_page : cache_line;
  const std::size_t capacity = (byte_count() / alignment + 1) * alignment;
  memory_.resize(static_cast<std::int64_t>(capacity),
                 fmt::format("a picture of {}x{}", size.width, size.height));
  pixels_ = {static_cast<std::byte*>(std::aligned_alloc(alignment, capacity)), Free{true}};
  if (!pixels_) throw std::bad_alloc();
  // Faulting in small pages costs more than drawing a cheap frame.
  if (large) os::prefer_huge_pages(pixels_.get(), capacity);
}

Image Image::over(const ImageView& view) {
  if (!is_packed(view)) return copy_of(view);
  Image image;
  image.size_ = view.size;
  image.format_ = view.format;
  image.pixels_ = {static_cast<std::byte*>(view.pixels), Free{false}};
  return image;
}

Image Image::copy_of(const ImageView& view) {
  Image image(view.size, view.format);
  for (int y = 0; y < view.size.height; ++y) {
    std::memcpy(image.row(y), static_cast<std::byte*>(view.pixels) + y * view.stride,
                image.row_bytes());
  }
  return image;
}

void Image::copy_to(const ImageView& target) const {
  for (int y = 0; y < size_.height; ++y) {
    std::memcpy(static_cast<std::byte*>(target.pixels) + y * target.stride, row(y), row_bytes());
  }
}

void Image::Free::operator()(std::byte* pixels) const {
  if (owns) std::free(pixels);
}

ImageView checked_view(ImageView view, std::string_view what) {
  if (view.pixels == nullptr || view.size.width < 1 || view.size.height < 1) {
    throw Failure(Code::invalid_option, fmt::format("{} has no pixels", what));
  }
  if (view.stride == 0) view.stride = packed_stride(view);
  if (std::abs(view.stride) < packed_stride(view)) {
    throw Failure(Code::invalid_option, fmt::format("{}'s rows overlap", what));
  }
  return view;
}

bool is_packed(const ImageView& view) { return view.stride == packed_stride(view); }

void check_readable_size(std::int64_t width, std::int64_t height, PixelFormat format,
                         std::string_view name, std::string_view qualifier) {
  constexpr std::int64_t longest_side = 16384;
  const std::int64_t most_pixels = format == PixelFormat::rgba8 ? 8192 * 8192 : 4096 * 4096;
  if (width > longest_side || height > longest_side || width * height > most_pixels) {
    throw Failure(Code::limit,
                  fmt::format("'{}' is {}{}x{}, past the limit of {} pixels a side and {} in all",
                              name, qualifier, width, height, longest_side, most_pixels));
  }
}

}  // namespace whorl::media
