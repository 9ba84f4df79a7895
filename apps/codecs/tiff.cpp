#include <half.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

#include "codecs.h"
#include "tiff_file.h"

namespace whorl::codecs {
namespace {

using media::ColorModel;

/// Reads the sample at an index in a row, as a value in which 1 is full.
using ReadSample = float (*)(const std::uint8_t* row, std::size_t index, int bits);

template <typename Stored>
float whole_sample(const std::uint8_t* row, std::size_t index, int /*bits*/) {
  Stored value{};
  std::memcpy(static_cast<void*>(&value), row + index * sizeof value, sizeof value);
  if constexpr (std::is_integral_v<Stored>) {
    return static_cast<float>(value) / static_cast<float>(std::numeric_limits<Stored>::max());
  }
  return static_cast<float>(value);
}

/// Samples that do not fill whole bytes are packed with the highest bit first.
float packed_sample(const std::uint8_t* row, std::size_t index, int bits) {
  int value = 0;
  for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit) {
    value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
  }
  return static_cast<float>(value) / static_cast<float>((1 << bits) - 1);
}

ReadSample sample_reader(int format, int bits) {
  if (format == SAMPLEFORMAT_IEEEFP) {
    if (bits == 16) return whole_sample<half>;
    if (bits == 32) return whole_sample<float>;
    if (bits == 64) return whole_sample<double>;
  } else if (format == SAMPLEFORMAT_INT) {
    if (bits == 16) return whole_sample<std::int16_t>;
    if (bits == 32) return whole_sample<std::int32_t>;
  } else if (format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID) {
    if (bits == 8) return whole_sample<std::uint8_t>;
    if (bits == 16) return whole_sample<std::uint16_t>;
    if (bits == 32) return whole_sample<std::uint32_t>;
    if (bits > 0 && bits < 16) return packed_sample;
  }
  throw std::domain_error("its kind of " + std::to_string(bits) + "-bit sample is not supported");
}

/// How a file's samples become channels.
struct SampleLayout {
  ColorModel model = ColorModel::rgb;
  int colors = 3;         ///< The samples that come before any alpha.
  bool inverted = false;  ///< 0 is white, or no ink.
  bool has_alpha = false;
  bool premultiplied = false;
};

/// Nothing if the samples are not plain levels, as with subsampled chroma.
std::optional<SampleLayout> sample_layout(const TiffFile& file) {
  SampleLayout layout;
  const int photometric = file.field(TIFFTAG_PHOTOMETRIC);
  if (photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE) {
    layout = {ColorModel::grey, 1, photometric == PHOTOMETRIC_MINISWHITE};
  } else if (photometric == PHOTOMETRIC_PALETTE) {
    layout.colors = 1;
  } else if (photometric == PHOTOMETRIC_SEPARATED && file.field(TIFFTAG_INKSET) == INKSET_CMYK) {
    layout = {ColorModel::cmyk, 4, true};
  } else if ((photometric != PHOTOMETRIC_RGB && photometric != PHOTOMETRIC_CIELAB) ||
             file.field(TIFFTAG_COMPRESSION) == COMPRESSION_OJPEG) {
    return std::nullopt;
  }
  const int samples = file.field(TIFFTAG_SAMPLESPERPIXEL);
  if (samples < layout.colors) throw std::runtime_error("it has too few samples in a pixel");
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(file.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  // An extra sample of no stated kind is a mask that an editor has saved, and hides nothing.
  layout.has_alpha = samples > layout.colors && (count == 0 || kinds[0] != EXTRASAMPLE_UNSPECIFIED);
  layout.premultiplied = layout.has_alpha && count > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
  if (layout.has_alpha && layout.model == ColorModel::cmyk) {
    throw std::domain_error("CMYK with alpha is not supported");
  }
  return layout;
}

void store(const ImageView& picture, std::size_t index, float value) {
  if (picture.format == PixelFormat::rgba32f) {
    static_cast<float*>(picture.pixels)[index] = value;
  } else {
    static_cast<std::uint8_t*>(picture.pixels)[index] =
        static_cast<std::uint8_t>(std::lrint(255 * value));
  }
}

/// Decodes strips or tiles, in which the samples are either interleaved or in planes of their own.
class SampleReader {
 public:
  SampleReader(const TiffFile& file, const SampleLayout& layout, const ImageView& picture)
      : file_(file),
        layout_(layout),
        picture_(picture),
        bits_(file.field(TIFFTAG_BITSPERSAMPLE)),
        read_sample_(sample_reader(file.field(TIFFTAG_SAMPLEFORMAT), bits_)),
        planar_(file.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
        interleaved_(planar_ ? 1 : file.field(TIFFTAG_SAMPLESPERPIXEL)),
        tiled_(TIFFIsTiled(file.get()) != 0),
        row_bytes_(tiled_ ? TIFFTileRowSize(file.get()) : TIFFScanlineSize(file.get())) {}

  void read() {
    const auto [width, height] = picture_.size;
    const std::int64_t block_width = tiled_ ? file_.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const std::int64_t block_height =
        file_.field<std::uint32_t>(tiled_ ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    const std::int64_t block_bytes =
        tiled_ ? TIFFTileSize(file_.get()) : TIFFStripSize(file_.get());
    file_.check(block_width > 0 && block_height > 0 && block_bytes > 0);
    if (block_bytes > most_block_bytes) throw std::domain_error("a tile is past the limit of 1 GB");
    block_.resize(block_bytes);
    const int used_samples = layout_.colors + (layout_.has_alpha ? 1 : 0);
    for (std::int64_t y = 0; y < height; y += block_height) {
      for (std::int64_t x = 0; x < width; x += block_width) {
        const Region area = {{static_cast<int>(x), static_cast<int>(y)},
                             {static_cast<int>(std::min(block_width, width - x)),
                              static_cast<int>(std::min(block_height, height - y))}};
        for (int sample = 0; sample < used_samples; ++sample) {
          if (planar_ || sample == 0) decode_block(area, sample);
          copy_sample(area, sample);
        }
      }
    }
  }

 private:
  static constexpr std::int64_t most_block_bytes = 1 << 30;

  void decode_block(Region area, int plane) {
    TIFF* tiff = file_.get();
    const auto [x, y] = area.origin;
    const tmsize_t length = tiled_
                                ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane),
                                                      block_.data(), std::ssize(block_))
                                : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane),
                                                       block_.data(), std::ssize(block_));
    file_.check(length >= area.size.height * row_bytes_);
  }

  void copy_sample(Region area, int sample) {
    const bool is_alpha = sample == layout_.colors;
    const int first = is_alpha ? 3 : sample;
    const int last = layout_.colors == 1 && !is_alpha ? 2 : first;
    const bool makes_opaque = sample == 0 && !layout_.has_alpha && layout_.colors < 4;
    for (int y = 0; y < area.size.height; ++y) {
      const std::uint8_t* row = &block_[y * row_bytes_];
      std::size_t pixel =
          4 * (static_cast<std::size_t>(area.origin.y + y) * picture_.size.width + area.origin.x);
      for (std::size_t x = 0; x < static_cast<std::size_t>(area.size.width); ++x, pixel += 4) {
        const float value = read_sample_(row, x * interleaved_ + (planar_ ? 0 : sample), bits_);
        for (int c = first; c <= last; ++c) {
          store(picture_, pixel + c, layout_.inverted && !is_alpha ? 1 - value : value);
        }
        if (makes_opaque) store(picture_, pixel + 3, 1);
      }
    }
  }

  const TiffFile& file_;
  SampleLayout layout_;
  ImageView picture_;
  int bits_;
  ReadSample read_sample_;
  bool planar_;
  int interleaved_;
  bool tiled_;
  std::int64_t row_bytes_;
  std::vector<std::uint8_t> block_;
};

/// Each colour channel holds the palette's index, as a share of the highest.
void look_up_palette(const TiffFile& file, const ImageView& picture) {
  std::array<const std::uint16_t*, 3> table{};
  const int bits = file.field(TIFFTAG_BITSPERSAMPLE);
  if (bits > 8) throw std::domain_error("a palette of over 256 colours is not supported");
  file.check(TIFFGetField(file.get(), TIFFTAG_COLORMAP, &table[0], &table[1], &table[2]) != 0);
  auto* pixel = static_cast<std::uint8_t*>(picture.pixels);
  for (int i = 0; i < picture.size.width * picture.size.height; ++i, pixel += 4) {
    // Writers widen an 8-bit level by multiplying it by either 256 or 257.
    for (int c = 0; c < 3; ++c) pixel[c] = table[c][pixel[c] >> (8 - bits)] >> 8;
  }
}

/// Gives the floats their usual ranges. The file's a* and b* are signed, and were read as unsigned.
void scale_lab(const TiffFile& file, const ImageView& picture) {
  const float highest = 256 - std::ldexp(1.0F, 8 - file.field(TIFFTAG_BITSPERSAMPLE));
  auto* pixel = static_cast<float*>(picture.pixels);
  for (int i = 0; i < picture.size.width * picture.size.height; ++i, pixel += 4) {
    pixel[0] *= 100;
    for (int c = 1; c < 3; ++c) pixel[c] = pixel[c] * highest - (pixel[c] > 0.5F ? 256.0F : 0);
  }
}

/// libtiff's own conversion knows YCbCr and rarer kinds, but gives only 8 bits.
void read_converted(const TiffFile& file, const ImageView& picture) {
  std::array<char, 1024> reason{};
  if (TIFFRGBAImageOK(file.get(), reason.data()) == 0) throw std::domain_error(reason.data());
  // Asking for the file's own orientation leaves the rows as they are stored.
  file.check(TIFFReadRGBAImageOriented(file.get(), picture.size.width, picture.size.height,
                                       static_cast<std::uint32_t*>(picture.pixels),
                                       file.field(TIFFTAG_ORIENTATION), 1) != 0);
}

}  // namespace

media::PictureTags read_tiff(std::string_view content, const media::AllocatePixels& allocate) {
  const TiffFile file(content);
  if (TIFFIsCODECConfigured(file.field(TIFFTAG_COMPRESSION)) == 0) {
    throw std::domain_error("its compression is not supported");
  }
  media::PictureTags tags = {.orientation = file.field(TIFFTAG_ORIENTATION)};
  std::uint32_t length = 0;
  const char* profile = nullptr;
  if (TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &length, &profile) != 0) {
    tags.profile.assign(profile, length);
  }
  const std::optional<SampleLayout> layout = sample_layout(file);
  const int photometric = file.field(TIFFTAG_PHOTOMETRIC);
  const bool lab = photometric == PHOTOMETRIC_CIELAB;
  const bool deep = layout && (lab || file.field(TIFFTAG_BITSPERSAMPLE) > 8);
  const ImageView picture = allocate(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                                     file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                                     deep ? PixelFormat::rgba32f : PixelFormat::rgba8);
  if (!layout) {
    read_converted(file, picture);
    return tags;
  }
  SampleReader(file, *layout, picture).read();
  if (photometric == PHOTOMETRIC_PALETTE) look_up_palette(file, picture);
  if (lab) scale_lab(file, picture);
  tags.model = lab ? ColorModel::lab : layout->model;
  tags.premultiplied = layout->premultiplied;
  return tags;
}

}  // namespace whorl::codecs
