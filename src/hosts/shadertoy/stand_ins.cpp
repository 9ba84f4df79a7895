#include "hosts/shadertoy/stand_ins.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "hosts/names.h"
#include "hosts/shadertoy/stand_in_font.h"

namespace whorl::hosts {
namespace {

using Texel = std::array<int, 4>;

// The files are known by the start of their names.
constexpr std::string_view grey_noise_64 = "0a405623";
constexpr std::string_view grey_noise_256 = "0c7bf5fe";
constexpr std::string_view color_noise_64 = "3083c722";
constexpr std::string_view color_noise_256 = "f735bee5";
constexpr std::string_view blue_noise = "cb49c003";
constexpr std::string_view bayer = "85a6d686";
constexpr std::string_view pebbles = "ad56fba9";
constexpr std::string_view font = "08b42b43";
constexpr std::string_view street = "8de3a392";
constexpr std::string_view grey_volume = "27012b4e";

template <typename Paint>
TextureOrigin paint(Size size, int layers, TextureKind kind, Paint texel_at) {
  Texels texels = {.size = size, .layers = layers, .kind = kind};
  texels.bytes.reserve(std::size_t{4} * size.width * size.height * layers);
  for (int z = 0; z < layers; ++z) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        for (const int channel : texel_at(x, y, z)) {
          texels.bytes.push_back(static_cast<std::byte>(std::clamp(channel, 0, 255)));
        }
      }
    }
  }
  return std::make_shared<const Texels>(std::move(texels));
}

template <typename Paint>
TextureOrigin paint_square(int side, Paint texel_at) {
  return paint({side, side}, 1, TextureKind::flat,
               [&](int x, int y, int) { return texel_at(x, y); });
}

int random_byte(unsigned x, unsigned y, unsigned z) {
  unsigned hash = (x + (y << 10) + (z << 20) + 1) * 0x9E3779B1U;
  hash = (hash ^ (hash >> 15)) * 0x85EBCA6BU;
  hash = (hash ^ (hash >> 13)) * 0xC2B2AE35U;
  return static_cast<int>(hash >> 24);
}

/// Green and alpha are red and blue moved by (37, 17), which gives 3D noise from one lookup.
TextureOrigin color_noise(int side) {
  return paint_square(side, [side](int x, int y) {
    const int moved_x = (x - 37) & (side - 1);
    const int moved_y = (y - 17) & (side - 1);
    return Texel{random_byte(x, y, 0), random_byte(moved_x, moved_y, 0), random_byte(x, y, 1),
                 random_byte(moved_x, moved_y, 1)};
  });
}

/// A lattice of the plastic number has little power at low frequencies. Jitter hides its rows.
Texel blue_noise_texel(unsigned x, unsigned y) {
  Texel texel;
  for (unsigned i = 0; i < texel.size(); ++i) {
    const unsigned across = (i & 1) != 0 ? y : x;
    const unsigned along = ((i & 1) != 0 ? x : y) * ((i & 2) != 0 ? ~0U : 1U);
    const unsigned phase = (across * 0xC13FA9A9U) + (along * 0x91E10DA5U);
    texel[i] = static_cast<int>(((phase >> 24) + (random_byte(x, y, i) / 6)) & 255);
  }
  return texel;
}

Texel bayer_texel(int x, int y) {
  int rank = 0;
  for (int bit = 0; bit < 3; ++bit) rank = (rank * 4) + (((x ^ y) >> bit & 1) * 2) + (y >> bit & 1);
  return {rank * 4, 0, 0, 255};
}

/// A sky with a sun, over tiled ground that fades into haze.
Texel landscape_texel(int side, int x, int y, int face) {
  const double s = ((2.0 * x + 1) / side) - 1;
  const double t = ((2.0 * y + 1) / side) - 1;
  const std::array<std::array<double, 3>, 6> rays = {
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  const auto [east, up, north] = rays[face];
  const double length = std::sqrt((s * s) + (t * t) + 1);
  const double height = std::sqrt(std::abs(up) / length);
  const double sun =
      std::max(0.0, ((((0.48 * east) + (0.6 * up) + (0.64 * north)) / length) - 0.9) * 10);
  const auto tile = [&](double along) { return static_cast<int>(std::floor(2 * along / up)); };
  const double shade = up < 0 ? 0.7 + (random_byte(tile(east), tile(north), 0) / 500.0) : 1;
  const std::array<double, 3> haze = {205, 205, 195};
  const std::array<double, 3> far =
      up < 0 ? std::array<double, 3>{85, 75, 55} : std::array<double, 3>{70, 120, 200};
  Texel texel = {0, 0, 0, 255};
  for (std::size_t i = 0; i < haze.size(); ++i) {
    texel[i] = static_cast<int>(haze[i] + (((far[i] * shade) - haze[i]) * height) +
                                (220 * sun * sun * sun));
  }
  return texel;
}

TextureOrigin texture_stand_in(std::string_view id) {
  if (id == grey_noise_64 || id == grey_noise_256) {
    return paint_square(id == grey_noise_64 ? 64 : 256,
                        [](int x, int y) { return Texel{random_byte(x, y, 0), 0, 0, 255}; });
  }
  if (id == color_noise_64) return color_noise(64);
  if (id == color_noise_256) return color_noise(256);
  if (id == blue_noise) return paint_square(1024, blue_noise_texel);
  if (id == bayer) return paint_square(8, bayer_texel);
  if (id == font) return paint_square(font_side, font_texel);
  if (id == street) return MediaFile{.file = "@picture"};
  // The rest are photographs of stone, wood and the like, which tile.
  return MediaFile{.file = id == pebbles || id < "8" ? "@pebbles" : "@clouds"};
}

}  // namespace

TextureOrigin noise_stand_in() { return texture_stand_in(color_noise_256); }
TextureOrigin font_stand_in() { return texture_stand_in(font); }

bool is_single_channel(std::string_view stem) {
  return is_one_of(stem.substr(0, 8), {grey_noise_64, grey_noise_256, bayer, pebbles});
}

TextureOrigin stand_in(std::string_view kind, std::string_view stem) {
  const std::string_view id = stem.substr(0, 8);
  if (kind == "texture") return texture_stand_in(id);
  if (kind == "video") return MediaFile{.file = "@picture"};
  if (kind == "webcam") {
    return paint({640, 480}, 1, TextureKind::flat,
                 [](int, int, int) { return Texel{0, 0, 0, 255}; });
  }
  if (kind == "cubemap") {
    constexpr int side = 128;
    return paint({side, side}, 6, TextureKind::cube,
                 [](int x, int y, int face) { return landscape_texel(side, x, y, face); });
  }
  if (kind != "volume") return Silence();
  return paint({32, 32}, 32, TextureKind::volume, [grey = id == grey_volume](int x, int y, int z) {
    const auto channel = [&](int i) { return random_byte(x, y, (z * 4) + i); };
    return grey ? Texel{channel(0), 0, 0, 255}
                : Texel{channel(0), channel(1), channel(2), channel(3)};
  });
}

}  // namespace whorl::hosts
