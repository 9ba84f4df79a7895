#include "convert/pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "base/error.h"
#include "convert/mipmaps.h"
#include "media/stills.h"

namespace whorl::convert {
namespace {

class KeptTexture : public backend::Texture {
 public:
  explicit KeptTexture(const backend::TextureShape& shape)
      : image({shape.size.width, shape.size.height * shape.layers}) {}

  void write(int layer, const ImageView& rows) override {
    const auto [width, height] = rows.size;
    for (int y = 0; y < height; ++y) {
      const std::byte* from = static_cast<const std::byte*>(rows.pixels) + y * rows.stride;
      std::uint8_t* to = image.row(layer * height + y);
      if (rows.format == TexelFormat::rgba8) {
        std::memcpy(to, from, image.row_bytes());
        continue;
      }
      for (int i = 0; i < 4 * width; ++i) {
        float level = 0;
        std::memcpy(&level, from + i * sizeof level, sizeof level);
        const long rounded = std::lround(level * 255);
        fits = fits && rounded >= 0 && rounded <= 255;
        to[i] = static_cast<std::uint8_t>(rounded);
      }
    }
  }
  void finish() override {}

  media::Image image;  ///< Its first row is at v = 0.
  bool fits = true;
};

class TexelKeeper : public backend::Backend {
 public:
  [[nodiscard]] std::unique_ptr<backend::Texture> make_texture(
      const backend::TextureShape& shape) const override {
    return std::make_unique<KeptTexture>(shape);
  }

  [[nodiscard]] std::unique_ptr<backend::Kernel> compile(const Shader& /*shader*/,
                                                         const backend::KernelState& /*state*/,
                                                         std::int64_t /*pixels*/) const override {
    throw std::logic_error("the converter's back end compiles nothing");
  }
};

/// Layers in a column. As in OpenGL, each new texel is the old level filtered at its centre.
media::Image next_level(const media::Image& large, int old_layers, int layers) {
  const std::array from = {large.size().width, large.size().height / old_layers, old_layers};
  const std::array to = {std::max(from[0] / 2, 1), std::max(from[1] / 2, 1), layers};
  const auto filtered = [&](std::size_t axis, int at, const auto& read) -> double {
    const double centre = (at + 0.5) * from.at(axis) / to.at(axis) - 0.5;
    const auto first = static_cast<int>(centre);
    return centre == first ? read(first) : std::lerp(read(first), read(first + 1), centre - first);
  };
  media::Image small({to[0], to[1] * layers});
  for (int row = 0; row < small.size().height; ++row) {
    for (int i = 0; i < 4 * to[0]; ++i) {
      const double mean = filtered(2, row / to[1], [&](int z) {
        return filtered(1, row % to[1], [&](int y) {
          const std::uint8_t* texels = large.row(z * from[1] + y);
          return filtered(0, i / 4, [&](int x) { return 1.0 * texels[4 * x + i % 4]; });
        });
      });
      small.row(row)[i] = static_cast<std::uint8_t>(std::lround(mean));
    }
  }
  return small;
}

}  // namespace

std::shared_ptr<const backend::Backend> make_texel_keeper() {
  return std::make_shared<TexelKeeper>();
}

std::string png_of(const render::Source& source, const std::string& sampler) {
  const auto& kept = static_cast<const KeptTexture&>(*source.still);
  if (!kept.fits) {
    throw Failure(Code::unsupported,
                  fmt::format("the picture for '{}' has values outside 0 to 1, and pictures are "
                              "converted to 8-bit PNG files",
                              sampler));
  }
  media::Image image(kept.image.size());
  const int height = image.size().height;
  const bool flipped = source.flip && source.shape.kind == TextureKind::flat;
  for (int y = 0; y < height; ++y) {
    std::memcpy(image.row(y), kept.image.row(flipped ? height - 1 - y : y), image.row_bytes());
  }
  const media::Bytes png = media::encode_png(image, true, {});
  return {png.begin(), png.end()};
}

std::string mipmaps_png_of(const render::Source& source) {
  const media::Image& whole = static_cast<const KeptTexture&>(*source.still).image;
  const auto [width, height] = source.shape.size;
  const auto layers = [&](int n) {
    return std::max(source.shape.layers >> (source.shape.kind == TextureKind::cube ? 0 : n), 1);
  };
  media::Image atlas({width, std::max(height / 2, 1) * layers(1)});
  std::ranges::fill(atlas.bytes(), std::byte());
  media::Image level;
  for (int n = 1; n <= last_mipmap_level && width >> (n - 1) > 0; ++n) {
    level = next_level(n == 1 ? whole : level, layers(n - 1), layers(n));
    const std::ptrdiff_t start = width - (width >> (n - 1));
    for (int y = 0; y < level.size().height; ++y)
      std::memcpy(atlas.row(y) + 4 * start, level.row(y), level.row_bytes());
  }
  const media::Bytes png = media::encode_png(atlas, true, {});
  return {png.begin(), png.end()};
}

}  // namespace whorl::convert
