#include "backend/gpu/texture.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "backend/gpu/failure.h"
#include "base/error.h"

namespace whorl::gpu {
namespace {

/// In the order of TextureKind.
constexpr auto texture_targets =
    std::to_array<GLenum>({GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY});

void check_fits(const backend::TextureShape& shape, const Abilities& abilities) {
  const auto [width, height] = shape.size;
  int side = abilities.longest_side;
  int layers = abilities.most_layers;
  if (shape.kind == TextureKind::cube) side = abilities.longest_cube_side;
  if (shape.kind == TextureKind::volume) side = layers = abilities.longest_volume_side;
  if (std::max(width, height) > side) {
    throw Failure(
        Code::limit,
        fmt::format("a texture or buffer of {}x{} is past this GPU's limit of {} texels a side",
                    width, height, side));
  }
  if (shape.layers > layers) {
    throw Failure(Code::limit, fmt::format("a texture of {} layers is past this GPU's limit of {}",
                                           shape.layers, layers));
  }
  if (shape.mipmaps) require_filtering(abilities, shape.format);
}

int levels_of(const backend::TextureShape& shape) {
  const int depth = shape.kind == TextureKind::volume ? shape.layers : 1;
  const unsigned longest = std::max({shape.size.width, shape.size.height, depth});
  return shape.mipmaps ? static_cast<int>(std::bit_width(longest)) : 1;
}

}  // namespace

void require_filtering(const Abilities& abilities, TexelFormat format) {
  if (format == TexelFormat::rgba8 || abilities.filters_floats) return;
  throw gpu_failure(
      "this input filters a texture of floats, which this GPU cannot do (it lacks "
      "GL_OES_texture_float_linear)");
}

Texture::Texture(const std::shared_ptr<Context>& context, const backend::TextureShape& shape)
    : context_(*context),
      shape_(shape),
      target_(texture_targets.at(std::to_underlying(shape.kind))),
      deleter_(context, [this](const Functions& gl) { gl.glDeleteTextures(1, &name_); }) {
  check_fits(shape, context->abilities());
  const auto [width, height] = shape.size;
  const std::int64_t bytes =
      std::int64_t{width} * height * shape.layers * bytes_per_texel(shape.format);
  memory_.resize(shape.mipmaps ? bytes * 4 / 3 : bytes,
                 fmt::format("a texture or buffer of {}x{}", width, height));
  context_.run([&](const Device& device) {
    const Functions& gl = device.gl;
    const GLenum format = gl_format(shape.format).internal;
    gl.glGenTextures(1, &name_);
    bind(gl);
    if (is_stacked()) {
      gl.glTexStorage3D(target_, levels_of(shape), format, width, height, shape.layers);
    } else {
      gl.glTexStorage2D(target_, levels_of(shape), format, width, height);
    }
    device.check();
    // New memory may hold another program's pixels.
    for (int layer = 0; layer < shape.layers; ++layer) {
      attach(gl, layer);
      gl.glClear(GL_COLOR_BUFFER_BIT);
    }
  });
  finish();
}

void Texture::write(int layer, const ImageView& rows) {
  const Size size = shape_.size;
  const std::ptrdiff_t row_bytes = std::ptrdiff_t{size.width} * bytes_per_texel(shape_.format);
  // OpenGL takes no negative stride.
  const auto* first = static_cast<const std::byte*>(rows.pixels);
  std::vector<std::byte> packed;
  if (rows.stride != row_bytes) {
    packed.reserve(row_bytes * size.height);
    for (int y = 0; y < size.height; ++y) {
      packed.insert(packed.end(), first + y * rows.stride, first + y * rows.stride + row_bytes);
    }
    first = packed.data();
  }
  context_.run([&](const Device& device) {
    const GLenum channel = gl_format(shape_.format).channel;
    bind(device.gl);
    if (is_stacked()) {
      device.gl.glTexSubImage3D(target_, 0, 0, 0, layer, size.width, size.height, 1, GL_RGBA,
                                channel, first);
    } else {
      device.gl.glTexSubImage2D(face(layer), 0, 0, 0, size.width, size.height, GL_RGBA, channel,
                                first);
    }
  });
}

void Texture::read(const ImageView& rows) {
  const Size size = shape_.size;
  const std::size_t row_bytes = std::size_t{1} * size.width * bytes_per_texel(shape_.format);
  std::vector<std::byte> packed(row_bytes * size.height);
  context_.run([&](const Device& device) {
    attach(device.gl, 0);
    device.gl.glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    device.gl.glReadPixels(0, 0, size.width, size.height, GL_RGBA, gl_format(shape_.format).channel,
                           packed.data());
  });
  for (int y = 0; y < size.height; ++y) {
    std::memcpy(static_cast<std::byte*>(rows.pixels) + y * rows.stride, &packed[y * row_bytes],
                row_bytes);
  }
}

void Texture::finish() {
  if (!shape_.mipmaps) return;
  context_.run([&](const Device& device) {
    bind(device.gl);
    device.gl.glGenerateMipmap(target_);
  });
}

void Texture::bind(const Functions& gl) const { gl.glBindTexture(target_, name_); }

void Texture::attach(const Functions& gl, int layer) const {
  if (is_stacked()) {
    gl.glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name_, 0, layer);
  } else {
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, face(layer), name_, 0);
  }
}

bool Texture::is_stacked() const {
  return shape_.kind == TextureKind::volume || shape_.kind == TextureKind::array;
}

GLenum Texture::face(int layer) const {
  return shape_.kind == TextureKind::cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : target_;
}

}  // namespace whorl::gpu
