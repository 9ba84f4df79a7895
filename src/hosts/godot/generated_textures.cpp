#include "hosts/godot/generated_textures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>

#include "hosts/godot/noise.h"
#include "hosts/godot/ramps.h"
#include "hosts/names.h"

namespace whorl::hosts::godot {
namespace {

using TexelsPointer = std::shared_ptr<const Texels>;

/// Textures are computed while the input loads, which takes a few seconds at this size.
constexpr int largest_generated_side = 4096;

Size checked_size(const Resource& texture, double width, double height) {
  if (width < 1 || height < 1) {
    throw Failure(Code::invalid_input, "this texture has no pixels", texture.location());
  }
  if (width * height > largest_generated_side * largest_generated_side) {
    throw Failure(
        Code::limit,
        fmt::format("this texture is past the limit of {0}x{0} pixels", largest_generated_side),
        texture.location());
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Size size_of(const Resource& texture, Size usual) {
  return checked_size(texture, texture.integer("width", usual.width),
                      texture.integer("height", usual.height));
}

/// Godot truncates. The small term keeps a level such as 0.2 from falling a whole step.
int to_byte(double level) {
  return static_cast<int>(std::fmin(std::fmax(level * 255 + 1e-4, 0), 255));
}

TexelsPointer paint(Size size, bool in_floats, const std::function<Rgba(int, int)>& color_at) {
  Texels texels = {.size = size, .format = in_floats ? TexelFormat::rgba32f : TexelFormat::rgba8};
  const std::int64_t bytes =
      std::int64_t{size.width} * size.height * bytes_per_texel(texels.format);
  texels.memory.resize(bytes, "a generated texture");
  texels.bytes.resize(bytes);
  std::byte* next = texels.bytes.data();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      for (const double level : color_at(x, y)) {
        const auto single = static_cast<float>(level);
        if (in_floats) std::memcpy(next, &single, sizeof single);
        if (!in_floats) *next = static_cast<std::byte>(to_byte(level));
        next += in_floats ? sizeof single : 1;
      }
    }
  }
  return std::make_shared<const Texels>(std::move(texels));
}

/// A picture of 8-bit grey levels.
struct Greys {
  Size size;
  std::vector<std::uint8_t> levels;

  [[nodiscard]] int at(int x, int y) const {
    return levels[std::size_t{1} * (y % size.height) * size.width + x % size.width];
  }
};

Greys sample_noise(const Noise& noise, Size size, const Resource& texture) {
  std::vector<float> values;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) values.push_back(noise.at(x, y));
  }
  auto [low, high] = std::ranges::minmax(values);
  if (!texture.flag("normalize", texture.type() != "NoiseTexture")) {
    low = -1;
    high = 1;
  }
  const bool inverts = texture.flag("invert");
  Greys greys = {.size = size};
  for (const float value : values) {
    const int level = high > low ? to_byte((value - low) / (high - low)) : 0;
    greys.levels.push_back(static_cast<std::uint8_t>(inverts ? 255 - level : level));
  }
  return greys;
}

/// `source` is larger than `size` by a skirt. It is shifted by half so that opposite edges match,
/// and the skirt is faded over the seams, which then cross in the middle.
Greys make_seamless(const Greys& source, Size size) {
  struct Axis {
    int main = 0;
    int skirt = 0;
    int weight = 0;  ///< Of the skirt, out of 255.
  };
  const auto axis = [](int at, int length, int source_length) {
    const int past_seam = at - length / 2;
    const double fade =
        std::clamp((1.0 * past_seam / (source_length - length) - 0.1) / 0.8, 0., 1.);
    return Axis{(at + length / 2) % length, at + length / 2,
                past_seam < 0 ? 0 : to_byte(1 - fade * fade * (3 - 2 * fade))};
  };
  const auto blend = [](int main, int skirt, int weight) {
    return weight == 0 ? main : ((weight + 1) * skirt + (256 - weight) * main) >> 8;
  };
  Greys result = {.size = size};
  for (int row = 0; row < size.height; ++row) {
    const Axis y = axis(row, size.height, source.size.height);
    for (int column = 0; column < size.width; ++column) {
      const Axis x = axis(column, size.width, source.size.width);
      const auto across = [&](int at) {
        return blend(source.at(x.main, at), source.at(x.skirt, at), x.weight);
      };
      result.levels.push_back(
          static_cast<std::uint8_t>(blend(across(y.main), across(y.skirt), y.weight)));
    }
  }
  return result;
}

Greys noise_picture(const Resource& texture, const Noise& noise) {
  const Size size = size_of(texture, {512, 512});
  if (!texture.flag("seamless")) return sample_noise(noise, size, texture);
  const auto share =
      static_cast<float>(std::clamp(texture.number("seamless_blend_skirt", 0.1), 0.0, 1.0));
  const auto with_skirt = [&](int length) {
    return length + std::max(1, static_cast<int>(static_cast<float>(length) * share));
  };
  return make_seamless(
      sample_noise(noise, {with_skirt(size.width), with_skirt(size.height)}, texture), size);
}

TexelsPointer noise_texture(const Resource& texture, Project& project,
                            std::vector<Diagnostic>& diagnostics) {
  const std::optional<Resource> noise = project.follow(texture, "noise");
  if (!noise) return nullptr;
  if (noise->type() != "FastNoiseLite" || texture.flag("in_3d_space")) {
    diagnostics.push_back({Severity::warning,
                           "this noise has the same scale as in Godot, but another pattern: Whorl "
                           "computes only FastNoiseLite's two-dimensional noise",
                           texture.location(), Code::assumption});
  }
  const Greys greys = noise_picture(texture, Noise(*noise));
  std::array<Rgba, 256> colors{};
  const std::optional<Resource> ramp = project.follow(texture, "color_ramp");
  const std::optional<Gradient> gradient = ramp ? std::optional(Gradient(*ramp)) : std::nullopt;
  for (int i = 0; i < std::ssize(colors); ++i) {
    colors[i] = gradient ? gradient->at(i / 255.0) : Rgba{i / 255.0, i / 255.0, i / 255.0, 1};
  }
  if (!texture.flag("as_normal_map") && !texture.flag("as_normalmap")) {
    return paint(greys.size, false, [&](int x, int y) { return colors[greys.at(x, y)]; });
  }
  const double strength = texture.number("bump_strength", 8);
  const auto height = [&](int x, int y) {
    return to_byte(colors[greys.at(x, y)][0]) * strength / 255;
  };
  return paint(greys.size, false, [&](int x, int y) {
    const double across = height(x, y) - height(x + 1, y);
    const double down = height(x, y + 1) - height(x, y);
    const double scale = 0.5 / std::hypot(across, down, 1.0);
    return Rgba{0.5 + across * scale, 0.5 + down * scale, 0.5 + scale, 1};
  });
}

/// A one-dimensional gradient texture is a two-dimensional one of height 1 with every default.
TexelsPointer gradient_texture(const Resource& texture, Size usual, Project& project) {
  enum class Fill { linear, radial, square };
  enum class Repeat { none, wrap, mirror };
  const std::optional<Resource> resource = project.follow(texture, "gradient");
  if (!resource) return nullptr;
  const Gradient gradient(*resource);
  const Size size = size_of(texture, usual);
  const Fill fill{texture.integer("fill", 0)};
  const Repeat repeat{texture.integer("repeat", 0)};
  const std::array from = texture.vector<2>("fill_from");
  const std::array to = texture.vector<2>("fill_to", {1, 0});
  const auto measure = [&](double x, double y) {
    if (fill == Fill::radial) return std::hypot(x, y);
    if (fill == Fill::square) return std::max(std::abs(x), std::abs(y));
    return x * (to[0] - from[0]) + y * (to[1] - from[1]);
  };
  const double whole = measure(to[0] - from[0], to[1] - from[1]);
  return paint(size, texture.flag("use_hdr"), [&](int x, int y) {
    const double part = measure(x / std::max(size.width - 1.0, 1.0) - from[0],
                                y / std::max(size.height - 1.0, 1.0) - from[1]);
    const double offset = whole > 0 ? part / whole : 0;
    if (repeat == Repeat::wrap) return gradient.at(offset - std::floor(offset));
    if (repeat == Repeat::mirror) return gradient.at(std::abs(std::remainder(offset, 2)));
    return gradient.at(std::clamp(offset, 0.0, 1.0));
  });
}

/// `names` are the properties with the curves for red, green and blue.
TexelsPointer curve_texture(const Resource& texture, const std::array<const char*, 3>& names,
                            Project& project) {
  std::array<std::optional<Curve>, 3> curves;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    if (const auto curve = project.follow(texture, names[i])) curves[i].emplace(*curve);
  }
  const Size size = size_of(texture, {256, 1});
  return paint(size, true, [&](int x, int /*y*/) {
    const auto level = [&](int i) { return curves[i] ? curves[i]->at(1.0 * x / size.width) : 0; };
    return Rgba{level(0), level(1), level(2), 1};
  });
}

/// Godot writes bytes as a list of numbers or, from 4.3 on, in Base64.
std::vector<double> packed_bytes(const Variant& array) {
  if (array.items.empty()) return array.numbers;
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::vector<double> bytes;
  std::size_t bits = 0;
  int count = 0;
  for (const char digit : array.items[0].text) {
    if (!digits.contains(digit)) break;
    bits = bits << 6 | digits.find(digit);
    if ((count += 6) >= 8) bytes.push_back(static_cast<double>(bits >> (count -= 8) & 0xFF));
  }
  return bytes;
}

TexelsPointer image_texture(const Resource& texture, Project& project) {
  // For each format, the channels that each of a texel's bytes stands for.
  static const std::map<std::string, std::vector<std::string_view>> formats = {
      {"Lum8", {"rgb"}},        {"LumAlpha8", {"rgb", "a"}}, {"Red8", {"r"}},
      {"RedGreen", {"r", "g"}}, {"RGB8", {"r", "g", "b"}},   {"RGBA8", {"r", "g", "b", "a"}}};
  const std::optional<Resource> image = project.follow(texture, "image");
  if (!image) return nullptr;
  const Variant& data = (*image)["data"];
  const auto format = formats.find(data["format"].text);
  if (format == formats.end()) return nullptr;
  const Size size = checked_size(*image, data["width"].number_or(0), data["height"].number_or(0));
  const std::vector<double> bytes = packed_bytes(data["data"]);
  if (bytes.size() < format->second.size() * size.width * size.height) {
    throw Failure(Code::damaged_file, "this image has too few bytes", image->location());
  }
  auto next = bytes.begin();
  return paint(size, false, [&](int /*x*/, int /*y*/) {
    Rgba color = {0, 0, 0, 1};
    for (const std::string_view channels : format->second) {
      for (const char name : channels) color[std::string_view("rgba").find(name)] = *next / 255;
      ++next;
    }
    return color;
  });
}

}  // namespace

TexelsPointer generate_texture(const Resource& texture, Project& project,
                               std::vector<Diagnostic>& diagnostics) {
  const std::string& type = texture.type();
  if (is_one_of(type, {"NoiseTexture2D", "NoiseTexture"})) {
    return noise_texture(texture, project, diagnostics);
  }
  if (type == "GradientTexture") return gradient_texture(texture, {2048, 1}, project);
  if (type == "GradientTexture1D") return gradient_texture(texture, {256, 1}, project);
  if (type == "GradientTexture2D") return gradient_texture(texture, {64, 64}, project);
  if (type == "CurveXYZTexture") {
    return curve_texture(texture, {"curve_x", "curve_y", "curve_z"}, project);
  }
  if (type == "CurveTexture") {
    const bool is_red = texture.flag("texture_mode") || texture.file->is_from_godot_3();
    const char* const others = is_red ? "" : "curve";
    return curve_texture(texture, {"curve", others, others}, project);
  }
  return type == "ImageTexture" ? image_texture(texture, project) : nullptr;
}

}  // namespace whorl::hosts::godot
