#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "whorl/image.h"

namespace [[gnu::visibility("default")]] whorl {

/// `mipmap` is trilinear.
enum class Filter : std::uint8_t { nearest, linear, mipmap };
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// The shape of pictures that the caller supplies from memory, with Renderer::set_texture.
struct LiveTexture {
  Size size;
  PixelFormat format = PixelFormat::rgba8;

  bool operator==(const LiveTexture&) const = default;
};

/// A picture, video or sound for a sampler. What is left unset follows the shader's host.
struct TextureSource {
  /// Recognised by its content, not its name. `@clouds` is a built-in texture, `@keyboard` is
  /// Shadertoy's keyboard, and `-` is raw RGBA frames on standard input.
  std::filesystem::path file;
  std::optional<Filter> filter;
  /// The shader lays it once over the frame, so `mipmap` holds only if it is larger than the frame.
  bool spans_frame = false;
  std::optional<Wrap> wrap;
  std::optional<bool> flip;  ///< Whether the picture's bottom row is at v = 0.
  double start = 0;   ///< Seconds into a clip at time 0. Below 0, its first frame waits that long.
  bool loops = true;  ///< Otherwise a clip's last frame stays.
  /// In place of `file`. It is transparent until its first picture.
  std::optional<LiveTexture> live;
  /// Whether its colours are decoded from sRGB, so that the shader reads linear light.
  std::optional<bool> srgb;
  /// A still picture in memory, which is drawn exactly as a file with these pixels would be. `file`
  /// then only names it, so each picture needs its own. It is read during the call that it is given
  /// to, and Renderer::set_texture can replace it.
  std::optional<ImageView> pixels;
  PixelFormat raw_format = PixelFormat::rgba8;  ///< Of the frames on standard input.
};

/// Reads `FILE[,OPTION...]`. The options are `nearest`, `linear`, `mipmap`, `auto`, `repeat`,
/// `clamp`, `mirror`, `flip`, `noflip`, `srgb`, `nosrgb`, `once`, `float` and `start=S`. Any other
/// comma is part of the file's name.
TextureSource parse_texture_source(std::string_view text);

}  // namespace whorl
