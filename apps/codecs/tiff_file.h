#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace whorl::codecs {

/// A TIFF in memory, open in libtiff, whose complaints are kept instead of being printed.
class TiffFile {
 public:
  /// `content` outlives it. Throws std::runtime_error.
  explicit TiffFile(std::string_view content);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }

  /// A tag with one value, of the type that libtiff gives it, or else the standard's default.
  template <typename T = std::uint16_t>
  [[nodiscard]] T field(std::uint32_t tag) const {
    T value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  /// Throws std::runtime_error if a call did not succeed, or if a codec has lost pixels.
  void check(bool succeeded) const;

  /// What libtiff's callbacks share.
  struct State {
    std::string_view content;
    std::uint64_t position = 0;
    std::string complaint;  ///< The first since the file was opened.
  };

 private:
  State state_;
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_;
};

}  // namespace whorl::codecs
