#include "backend/cpu/texture.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

#include "backend/cpu/cube_faces.h"
#include "base/error.h"
#include "os/float_mode.h"
#include "os/system.h"

namespace whorl::cpu {
namespace {

constexpr int longest_side = 16'384;
constexpr std::int64_t most_bytes = std::int64_t{1} << 31;
/// Kernels may load whole vectors that reach past either end.
constexpr std::ptrdiff_t margin_bytes = 512;

/// One mipmap level. Coordinates of -1 and of the size are its border.
struct Level {
  std::array<int, 3> size;
  int texel_bytes = 0;
  std::byte* origin = nullptr;

  [[nodiscard]] std::ptrdiff_t row_bytes() const {
    return std::ptrdiff_t{size[0] + 2} * texel_bytes;
  }
  [[nodiscard]] std::ptrdiff_t layer_bytes() const { return row_bytes() * (size[1] + 2); }
  [[nodiscard]] std::byte* at(std::ptrdiff_t x, int y, int z) const {
    return origin + z * layer_bytes() + y * row_bytes() + x * texel_bytes;
  }
};

Level level_shape(const TextureShape& shape, int level) {
  const auto halved = [&](int size) { return std::max(size >> level, 1); };
  const int layers = shape.kind == TextureKind::volume ? halved(shape.layers) : shape.layers;
  return {{halved(shape.width), halved(shape.height), layers}, bytes_per_texel(shape.format)};
}

Level level_in(std::byte* bytes, const Texture& texture, int level) {
  Level found = level_shape(texture.shape(), level);
  found.origin =
      bytes + margin_bytes + std::ptrdiff_t{texture.words().origins[level]} * found.texel_bytes;
  return found;
}

void wrap_borders(const Level& level, bool is_volume) {
  const auto [width, height, layers] = level.size;
  for (int z = 0; z < layers; ++z) {
    for (int y = 0; y < height; ++y) {
      std::memcpy(level.at(-1, y, z), level.at(width - 1, y, z), level.texel_bytes);
      std::memcpy(level.at(width, y, z), level.at(0, y, z), level.texel_bytes);
    }
    std::memcpy(level.at(-1, -1, z), level.at(-1, height - 1, z), level.row_bytes());
    std::memcpy(level.at(-1, height, z), level.at(-1, 0, z), level.row_bytes());
  }
  if (!is_volume) return;
  std::memcpy(level.at(-1, -1, -1), level.at(-1, -1, layers - 1), level.layer_bytes());
  std::memcpy(level.at(-1, -1, layers), level.at(-1, -1, 0), level.layer_bytes());
}

/// Gives a border texel the colour of the next face's edge, so that filtering shows no seam.
void borrow_from_next_face(const Level& level, int face, int x, int y) {
  // In half texels from the cube's centre.
  const int side = level.size[0];
  const auto [out, s, t] = cube_faces[face];
  std::array<int, 3> point = {};
  point[out.axis] = out.sign * side;
  point[s.axis] = s.sign * (2 * x + 1 - side);
  point[t.axis] = t.sign * (2 * y + 1 - side);
  const int axis = x < 0 || x == side ? s.axis : t.axis;
  const int next = 2 * axis + (point[axis] < 0 ? 1 : 0);
  const auto texel = [&](CubeFace::Direction along) {
    return std::clamp((along.sign * point[along.axis] + side) / 2, 0, side - 1);
  };
  std::memcpy(level.at(x, y, face),
              level.at(texel(cube_faces[next].s), texel(cube_faces[next].t), next),
              level.texel_bytes);
}

void join_faces(const Level& level) {
  const int side = level.size[0];
  for (int face = 0; face < 6; ++face) {
    for (int along = -1; along <= side; ++along) {
      for (const int edge : {-1, side}) {
        borrow_from_next_face(level, face, along, edge);
        borrow_from_next_face(level, face, edge, along);
      }
    }
  }
}

/// The two texels of the larger level on each side of a smaller texel's centre.
struct Taps {
  int first;
  int second;
  float weight;  ///< Of the second.
};

Taps taps_at(int at, int small, int large) {
  const double centre = (at + 0.5) * large / small - 0.5;
  const auto first = static_cast<int>(centre);
  return {first, std::min(first + 1, large - 1), static_cast<float>(centre - first)};
}

using Bytes = std::uint8_t __attribute__((vector_size(4)));
using Whole = std::int32_t __attribute__((vector_size(16)));
using Wide = float __attribute__((vector_size(16)));

/// Each texel is the larger level filtered at its centre: for even sizes, the mean of four.
template <typename Texel>
void shrink_row(const Level& large, const Level& small, std::span<const Taps> across, int y,
                int z) {
  const Taps up = taps_at(y, small.size[1], large.size[1]);
  const Taps deep = taps_at(z, small.size[2], large.size[2]);
  const auto mix = [](Wide a, Wide b, float weight) { return a * (1 - weight) + b * weight; };
  const auto read = [&](int at_x, int at_y, int at_z) {
    const Texel texel = reinterpret_cast<const Texel*>(large.at(0, at_y, at_z))[at_x];
    if constexpr (sizeof(Texel) == 4) {
      return __builtin_convertvector(__builtin_convertvector(texel, Whole), Wide);
    } else {
      return texel;
    }
  };
  auto* out = reinterpret_cast<Texel*>(small.at(0, y, z));
  for (const Taps& x : across) {
    const auto in_layer = [&](int layer) {
      return mix(mix(read(x.first, up.first, layer), read(x.second, up.first, layer), x.weight),
                 mix(read(x.first, up.second, layer), read(x.second, up.second, layer), x.weight),
                 up.weight);
    };
    Wide mean = in_layer(deep.first);
    if (deep.weight > 0) mean = mix(mean, in_layer(deep.second), deep.weight);
    if constexpr (sizeof(Texel) == 4) {
      *out++ = __builtin_convertvector(__builtin_convertvector(mean + 0.5F, Whole), Texel);
    } else {
      *out++ = mean;
    }
  }
}

void shrink(const Level& large, const Level& small, TexelFormat format) {
  constexpr int texels_per_task = 16'384;
  std::vector<Taps> across(small.size[0]);
  for (int x = 0; x < small.size[0]; ++x) across[x] = taps_at(x, small.size[0], large.size[0]);
  const auto one_row = format == TexelFormat::rgba8 ? shrink_row<Bytes> : shrink_row<Wide>;
  const int height = small.size[1];
  const tbb::blocked_range all(0, height * small.size[2], texels_per_task / small.size[0] + 1);
  tbb::parallel_for(all, [&](const auto& rows) {
    const os::DefaultFloatMode mode;
    for (int row = rows.begin(); row < rows.end(); ++row) {
      one_row(large, small, across, row % height, row / height);
    }
  });
}

void check_shape(const TextureShape& shape) {
  const auto [shortest, longest] = std::minmax({shape.width, shape.height, shape.layers});
  if (shortest < 1 || longest > longest_side) {
    throw Failure(Code::limit,
                  fmt::format("a texture of {}x{} is outside the limit of 1 to {} texels a side",
                              shape.width, shape.height, longest_side));
  }
  if (shape.kind == TextureKind::cube && (shape.width != shape.height || shape.layers != 6)) {
    throw Failure(Code::invalid_value, "a cube texture needs six square faces");
  }
}

}  // namespace

Texture::Texture(const TextureShape& shape) : shape_(shape) {
  check_shape(shape);
  const int end_layers = shape.kind == TextureKind::volume ? 1 : 0;
  const unsigned longest = std::max({shape.width, shape.height, end_layers * shape.layers});
  words_.size = {shape.width, shape.height, shape.layers};
  words_.last_level = shape.mipmaps ? static_cast<int>(std::bit_width(longest)) - 1 : 0;
  std::int64_t bytes = 0;
  for (int i = 0; i <= words_.last_level; ++i) {
    const Level level = level_shape(shape, i);
    const std::int64_t origin = bytes + end_layers * level.layer_bytes() + level.row_bytes();
    words_.origins[i] = static_cast<std::int32_t>(origin / level.texel_bytes + 1);
    bytes += level.layer_bytes() * (level.size[2] + 2 * end_layers);
  }
  if (bytes > most_bytes) {
    throw Failure(Code::limit, fmt::format("a texture of {} MB is past the limit of {} MB",
                                           bytes >> 20, most_bytes >> 20));
  }
  words_.last_texel = static_cast<std::int32_t>(bytes / bytes_per_texel(shape.format) - 1);
  memory_.resize(bytes, fmt::format("a texture or buffer of {}x{}", shape.width, shape.height));
  // Unlike a vector's, these zeros cost nothing until they are touched.
  bytes_.reset(static_cast<std::byte*>(std::calloc(bytes + 2 * margin_bytes, 1)));
  if (!bytes_) throw std::bad_alloc();
  // Small pages take longer to fault in than to fill. A texture under half of a 4K picture usually
  // gets pages that the heap already has.
  constexpr std::int64_t least_bytes_for_huge_pages = 16 << 20;
  if (bytes >= least_bytes_for_huge_pages) os::prefer_huge_pages(bytes_.get(), bytes);
}

void Texture::Free::operator()(std::byte* bytes) const { std::free(bytes); }

const std::uint32_t* Texture::data() const {
  return reinterpret_cast<const std::uint32_t*>(bytes_.get() + margin_bytes);
}

Surface Texture::surface(int layer) {
  const Level level = level_in(bytes_.get(), *this, 0);
  return {level.at(0, 0, layer), level.row_bytes(), shape_.width, shape_.height};
}

void Texture::finish() {
  for (int i = 0; i <= words_.last_level; ++i) {
    const Level level = level_in(bytes_.get(), *this, i);
    if (i > 0) shrink(level_in(bytes_.get(), *this, i - 1), level, shape_.format);
    if (shape_.kind == TextureKind::cube) {
      join_faces(level);
    } else {
      wrap_borders(level, shape_.kind == TextureKind::volume);
    }
  }
}

}  // namespace whorl::cpu
