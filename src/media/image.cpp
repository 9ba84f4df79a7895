#include "media/image.h"

#include <fmt/core.h>

#include <cstdlib>
#include <new>

#include "base/error.h"
#include "os/system.h"

namespace whorl::media {

Image::Image(Size size, PixelFormat format) : size_(size), format_(format) {
  constexpr std::size_t cache_line = 64;
  constexpr std::size_t huge_page = 2 << 20;
  const bool large = byte_count() >= huge_page / 4;
  const std::size_t alignment = large ? huge_page : cache_line;
  const std::size_t capacity = (byte_count() / alignment + 1) * alignment;
  pixels_.reset(static_cast<std::byte*>(std::aligned_alloc(alignment, capacity)));
  if (!pixels_) throw std::bad_alloc();
  // Faulting in small pages costs more than drawing a cheap frame.
  if (large) os::prefer_huge_pages(pixels_.get(), capacity);
}

void Image::Free::operator()(std::byte* pixels) const { std::free(pixels); }

void check_readable_size(std::int64_t width, std::int64_t height, PixelFormat format,
                         std::string_view name) {
  constexpr std::int64_t longest_side = 16384;
  const std::int64_t most_pixels = format == PixelFormat::rgba8 ? 8192 * 8192 : 4096 * 4096;
  if (width > longest_side || height > longest_side || width * height > most_pixels) {
    throw Failure(Code::limit,
                  fmt::format("'{}' is {}x{}, past the limit of {} pixels a side and {} in all",
                              name, width, height, longest_side, most_pixels));
  }
}

}  // namespace whorl::media
