#include "render/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/error.h"
#include "base/limits.h"
#include "render/bleeding.h"
#include "render/sound_texture.h"

namespace whorl::render {
namespace {

namespace fs = std::filesystem;
using TexelsPointer = std::shared_ptr<const Texels>;

std::byte* texel_at(const ImageView& view, int x, int y) {
  return static_cast<std::byte*>(view.pixels) + y * view.stride +
         std::ptrdiff_t{x} * bytes_per_texel(view.format);
}

std::array<float, 4> read_texel(const ImageView& view, int x, int y) {
  std::array<float, 4> color{};
  const std::byte* texel = texel_at(view, x, y);
  if (view.format == TexelFormat::rgba32f) {
    std::memcpy(color.data(), texel, sizeof color);
  } else {
    for (int i = 0; i < 4; ++i) color[i] = static_cast<float>(texel[i]) / 255;
  }
  return color;
}

bool is_opaque(const media::Image& image) {
  const ImageView view = view_of(image);
  for (int y = 0; y < view.size.height; ++y) {
    for (int x = 0; x < view.size.width; ++x) {
      const bool opaque = view.format == TexelFormat::rgba8 ? image.row(y)[4 * x + 3] == 255
                                                            : image.row<float>(y)[4 * x + 3] == 1;
      if (!opaque) return false;
    }
  }
  return true;
}

float linear_of(float level) {
  return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
}

/// Bytes go through a table, since a clip is decoded for each frame.
void decode_srgb(std::array<float, 4>& color, TexelFormat format) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> levels{};
    for (int i = 0; i < 256; ++i) levels[i] = linear_of(static_cast<float>(i) / 255);
    return levels;
  }();
  for (int i = 0; i < 3; ++i) {
    color[i] =
        format == TexelFormat::rgba8 ? table[std::lround(color[i] * 255)] : linear_of(color[i]);
  }
}

media::Image converted(const Source& source, const ImageView& view) {
  media::Image result(view.size, source.shape.format);
  for (int y = 0; y < view.size.height; ++y) {
    for (int x = 0; x < view.size.width; ++x) {
      std::array<float, 4> color = read_texel(view, x, y);
      if (source.decode_srgb) decode_srgb(color, view.format);
      if (source.input.red_only) color = {color[0], 0, 0, 1};
      for (int i = 0; i < 3 && source.premultiply; ++i) color[i] *= color[3];
      if (result.format() == TexelFormat::rgba32f) {
        std::ranges::copy(color, &result.row<float>(y)[4 * x]);
      } else {
        std::ranges::transform(color, &result.row(y)[4 * x], [](float level) {
          return static_cast<std::uint8_t>(static_cast<int>(level * 510 + 1) / 2);
        });
      }
    }
  }
  return result;
}

void write_view(const Source& source, ImageView view, backend::Texture& texture, int layer) {
  media::Image copy;
  if (source.input.red_only || source.premultiply || source.decode_srgb ||
      view.format != source.shape.format) {
    copy = converted(source, view);
    view = copy.view();
  }
  if (source.flip) {
    view.pixels = texel_at(view, 0, view.size.height - 1);
    view.stride = -view.stride;
  }
  const bool swapped = source.flip && source.shape.kind == TextureKind::cube && layer / 2 == 1;
  texture.write(swapped ? layer ^ 1 : layer, view);
}

/// Bytes lose the colours of faint texels, but floats are too dear for a large picture.
void premultiply(Source& source) {
  constexpr int most_float_texels = 2048 * 2048;
  source.premultiply = true;
  if (source.shape.size.width * source.shape.size.height <= most_float_texels) {
    source.shape.format = TexelFormat::rgba32f;
  }
}

/// A cube, volume or array comes from a row or column of squares. One square is a whole cube.
void describe_picture(Source& source, const media::Image& image, const std::string& sampler) {
  backend::TextureShape& shape = source.shape;
  shape.size = image.size();
  shape.format = image.format();
  if (source.input.premultiplied && !is_opaque(image)) premultiply(source);
  if (shape.kind == TextureKind::flat) return;
  const auto [side, length] = std::minmax({shape.size.width, shape.size.height});
  const bool cube = shape.kind == TextureKind::cube;
  if (length % side != 0 || (cube && length != side && length != 6 * side)) {
    throw Failure(Code::invalid_value,
                  fmt::format("'{}' takes a row or column of {}, but its picture is {}x{}", sampler,
                              cube ? "6 square faces" : "square slices", shape.size.width,
                              shape.size.height));
  }
  shape.size = {side, side};
  shape.layers = cube ? 6 : length / side;
  source.flip = source.input.flip.value_or(false);
}

void describe_sound(Source& source) {
  source.type = Source::Type::sound;
  source.shape = sound_texture_shape(source.input.sound, source.clip);
  source.flip = false;
}

void describe_file(Source& source, const MediaFile& media, const OpenFiles& files, Size frame,
                   const std::string& sampler) {
  if (is_standard_input(media)) {
    source.type = Source::Type::standard_input;
    source.shape = {.size = frame, .format = media.raw_format};
    if (source.input.premultiplied) premultiply(source);
    return;
  }
  const OpenFile& file = *files.at(media.file);
  if (const auto* image = std::get_if<media::Image>(&file)) {
    describe_picture(source, *image, sampler);
    return;
  }
  const media::Clip& clip = source.clip.emplace(std::get<media::Clip>(file));
  if (!clip.video || (media.sound_only && clip.sound() != nullptr)) {
    describe_sound(source);
    return;
  }
  source.type = Source::Type::video;
  source.shape = {.size = clip.video->size, .format = clip.video->format};
  if (source.input.premultiplied && clip.video->has_alpha) premultiply(source);
}

void describe_cube(Source& source, const CubeFiles& cube, const OpenFiles& files) {
  source.shape = {.layers = 6, .kind = TextureKind::cube};
  for (const fs::path& path : cube.faces) {
    const auto* image = std::get_if<media::Image>(files.at(path).get());
    if (image != nullptr && &path == cube.faces.data()) {
      source.shape.size = {image->size().width, image->size().width};
    }
    if (image == nullptr || image->size() != source.shape.size) {
      throw Failure(Code::invalid_value,
                    fmt::format("'{}' is not a square picture of the same size as the other faces "
                                "of its cube",
                                path.string()));
    }
    if (image->format() == TexelFormat::rgba32f) source.shape.format = TexelFormat::rgba32f;
  }
}

}  // namespace

std::vector<fs::path> files_of(const TextureInput& input) {
  if (const auto* cube = std::get_if<CubeFiles>(&input.source)) {
    return {cube->faces.begin(), cube->faces.end()};
  }
  const auto* media = std::get_if<MediaFile>(&input.source);
  if (media == nullptr || is_standard_input(*media)) return {};
  return {media->file};
}

bool Source::has_same_texels(const Source& other) const {
  backend::TextureShape other_shape = other.shape;
  other_shape.mipmaps = shape.mipmaps;
  return input.source == other.input.source && shape == other_shape && flip == other.flip &&
         input.red_only == other.input.red_only &&
         input.bleeds_colors == other.input.bleeds_colors && input.sound == other.input.sound &&
         premultiply == other.premultiply && decode_srgb == other.decode_srgb;
}

Source describe_source(const TextureInput& input, const TextureDefaults& defaults,
                       const std::string& sampler, TextureKind kind, const OpenFiles& files,
                       Size frame) {
  Source source = {
      .input = input, .shape = {.kind = kind}, .flip = input.flip.value_or(defaults.flip)};
  source.input.premultiplied |= defaults.premultiplied;
  if (const auto* media = std::get_if<MediaFile>(&input.source)) {
    describe_file(source, *media, files, frame, sampler);
  } else if (const auto* cube = std::get_if<CubeFiles>(&input.source)) {
    describe_cube(source, *cube, files);
  } else if (const auto* texels = std::get_if<TexelsPointer>(&input.source)) {
    source.shape = {(*texels)->size, (*texels)->layers, (*texels)->kind, (*texels)->format};
    if (source.shape.kind == TextureKind::volume) source.flip = false;
  } else if (const auto* live = std::get_if<LivePictures>(&input.source)) {
    const auto [width, height] = live->shape.size;
    check_picture_size(width, height, fmt::format("the live texture '{}'", live->name));
    source.type = Source::Type::live;
    source.shape = {.size = live->shape.size, .format = live->shape.format};
    if (source.input.premultiplied) premultiply(source);
  } else if (std::holds_alternative<Keyboard>(input.source)) {
    source.type = Source::Type::keyboard;
    source.shape = {.size = {256, 3}};
    source.flip = false;
  } else {
    describe_sound(source);
  }
  // In a scene, the sampler's name follows its layer's.
  const bool usually_srgb =
      std::ranges::contains(defaults.srgb_samplers, sampler.substr(sampler.rfind('.') + 1));
  if (source.type != Source::Type::sound && input.srgb.value_or(usually_srgb)) {
    source.decode_srgb = true;
    source.shape.format = TexelFormat::rgba32f;
  }
  if (source.shape.kind != kind) {
    throw Failure(Code::invalid_value,
                  fmt::format("what is bound to '{}' does not suit its type of sampler", sampler));
  }
  return source;
}

Sampling sampling_of(const Source& source, const TextureDefaults& defaults, Size canvas) {
  if (source.type == Source::Type::keyboard) return {Filter::nearest, Wrap::clamp};
  Sampling usual = defaults.sampling;
  if (source.type != Source::Type::still) usual = defaults.clip_sampling.value_or(usual);
  if (source.type == Source::Type::sound) usual = {Filter::linear, Wrap::clamp};
  const auto [width, height] = source.shape.size;
  if (defaults.repeat_only_power_of_two && !(std::has_single_bit(static_cast<unsigned>(width)) &&
                                             std::has_single_bit(static_cast<unsigned>(height)))) {
    usual.wrap = Wrap::clamp;
  }
  const bool fits = source.input.spans_frame && width <= canvas.width && height <= canvas.height;
  return {fits ? Filter::linear : source.input.filter.value_or(usual.filter),
          source.input.wrap.value_or(usual.wrap)};
}

std::unique_ptr<backend::Texture> make_still(const Source& source, const OpenFiles& files,
                                             const backend::Backend& backend) {
  std::unique_ptr<backend::Texture> texture = backend.make_texture(source.shape);
  fill_still(source, files, *texture);
  return texture;
}

void fill_still(const Source& source, const OpenFiles& files, backend::Texture& texture) {
  const auto [width, height] = source.shape.size;
  const std::vector<fs::path> paths = files_of(source.input);
  for (int layer = 0; layer < source.shape.layers; ++layer) {
    ImageView view;
    if (const auto* texels = std::get_if<TexelsPointer>(&source.input.source)) {
      view = {const_cast<std::byte*>((*texels)->bytes.data()),
              {width, height * source.shape.layers},
              (*texels)->format,
              std::ptrdiff_t{width} * bytes_per_texel((*texels)->format)};
    } else {
      view = view_of(std::get<media::Image>(*files.at(paths[layer % paths.size()])));
    }
    view.pixels = texel_at(view, view.size.width > width ? layer * width : 0,
                           view.size.height > height ? layer * height : 0);
    view.size = source.shape.size;
    media::Image bled;
    if (source.input.bleeds_colors && view.format == TexelFormat::rgba8) {
      bled = with_colors_bled(view);
      view = bled.view();
    }
    write_view(source, view, texture, layer);
  }
  texture.finish();
}

ImageView view_of(const media::Image& image) {
  return {const_cast<std::byte*>(image.bytes().data()), image.size(), image.format(),
          static_cast<std::ptrdiff_t>(image.row_bytes())};
}

void write_picture(const Source& source, const ImageView& picture, backend::Texture& texture) {
  write_view(source, picture, texture, 0);
}

}  // namespace whorl::render
