#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "base/memory.h"
#include "whorl/image.h"

namespace whorl::media {

/// Pixels that own their memory: packed rows, the top one first, with straight alpha.
class Image {
 public:
  Image() = default;
  /// The pixels start unset, on a cache line's boundary. Throws Failure past the memory limit.
  explicit Image(Size size, PixelFormat format = PixelFormat::rgba8);
  /// Uses the memory of a checked view, which must outlive it. Rows that are not packed are copied.
  static Image over(const ImageView& view);
  static Image copy_of(const ImageView& view);

  /// `target` is a checked view of the same size and format.
  void copy_to(const ImageView& target) const;

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] PixelFormat format() const { return format_; }
  [[nodiscard]] std::size_t pixel_count() const {
    return static_cast<std::size_t>(size_.width) * size_.height;
  }
  [[nodiscard]] std::size_t pixel_bytes() const { return format_ == PixelFormat::rgba8 ? 4 : 16; }
  [[nodiscard]] std::size_t row_bytes() const { return size_.width * pixel_bytes(); }

  [[nodiscard]] std::span<std::byte> bytes() { return {row<std::byte>(0), byte_count()}; }
  [[nodiscard]] std::span<const std::byte> bytes() const {
    return {row<std::byte>(0), byte_count()};
  }

  template <typename T = std::uint8_t>
  [[nodiscard]] T* row(int y) {
    return reinterpret_cast<T*>(pixels_.get() + y * row_bytes());
  }
  template <typename T = std::uint8_t>
  [[nodiscard]] const T* row(int y) const {
    return reinterpret_cast<const T*>(pixels_.get() + y * row_bytes());
  }

  [[nodiscard]] ImageView view() {
    return {pixels_.get(), size_, format_, static_cast<std::ptrdiff_t>(row_bytes())};
  }

 private:
  struct Free {
    bool owns;

    void operator()(std::byte* pixels) const;
  };

  [[nodiscard]] std::size_t byte_count() const { return pixel_count() * pixel_bytes(); }

  Size size_;
  PixelFormat format_ = PixelFormat::rgba8;
  Reservation memory_;
  std::unique_ptr<std::byte[], Free> pixels_;
};

/// The caller's view, with its stride spelt out. Throws Failure, in which `what` is its name.
ImageView checked_view(ImageView view, std::string_view what);

/// Whether each row of a checked view starts where the one above it ends.
bool is_packed(const ImageView& view);

/// Throws Failure, naming the file, if a picture of this size is too large to be read. The
/// message has `qualifier` before the size.
void check_readable_size(std::int64_t width, std::int64_t height, PixelFormat format,
                         std::string_view name, std::string_view qualifier = "");

}  // namespace whorl::media
