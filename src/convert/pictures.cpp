#include "convert/pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "base/error.h"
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

}  // namespace whorl::convert
