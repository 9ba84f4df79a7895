#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "base/memory.h"
#include "graph/sampling.h"

namespace whorl::cpu {

struct TextureShape {
  int width = 1;
  int height = 1;
  int layers = 1;
  TextureKind kind = TextureKind::flat;
  TexelFormat format = TexelFormat::rgba8;
  bool mipmaps = false;
};

/// Rows of texels in someone else's memory. Row 0 is at v = 0, or at gl_FragCoord.y = 0.5.
struct Surface {
  std::byte* row0 = nullptr;
  std::ptrdiff_t stride = 0;  ///< Bytes from one row to the next; negative for a top-down picture.
  int width = 0;
  int height = 0;
};

/// What a kernel needs to know of a texture. These words follow the uniforms, for each sampler.
struct TextureWords {
  static constexpr int most_levels = 16;

  std::array<std::int32_t, 3> size = {1, 1, 1};
  std::int32_t last_level = 0;
  std::int32_t last_texel = 0;  ///< Of all levels, with their borders.
  /// Each level's texel (0, 0, 0). A border of one texel lies around each layer, and a volume has a
  /// layer more at each end, so that filtering never has to wrap.
  std::array<std::int32_t, most_levels> origins = {};
};

/// Texels in the layout that kernels sample. Any number of threads may sample a finished texture.
class Texture {
 public:
  /// All texels start at zero. Throws Failure past a limit.
  explicit Texture(const TextureShape& shape);

  [[nodiscard]] const TextureShape& shape() const { return shape_; }

  /// The full-size level of one layer, to fill or to draw into.
  [[nodiscard]] Surface surface(int layer = 0);

  /// Brings the mipmaps and the wrap-around border up to date. Call it after each change.
  void finish();

  [[nodiscard]] const TextureWords& words() const { return words_; }
  [[nodiscard]] const std::uint32_t* data() const;

 private:
  struct Free {
    void operator()(std::byte* bytes) const;
  };

  TextureShape shape_;
  TextureWords words_;
  Reservation memory_;
  std::unique_ptr<std::byte, Free> bytes_;
};

}  // namespace whorl::cpu
