#pragma once

#include <memory>

#include "backend/backend.h"
#include "backend/gpu/context.h"
#include "base/memory.h"

namespace whorl::gpu {

struct GlFormat {
  GLenum internal;
  GLenum channel;
};

constexpr GlFormat gl_format(TexelFormat format) {
  return format == TexelFormat::rgba8 ? GlFormat{GL_RGBA8, GL_UNSIGNED_BYTE}
                                      : GlFormat{GL_RGBA32F, GL_FLOAT};
}

/// Throws Failure if the device cannot blend the texels of this format.
void require_filtering(const Abilities& abilities, TexelFormat format);

class Texture final : public backend::Texture {
 public:
  /// Throws Failure past the device's limits.
  Texture(const std::shared_ptr<Context>& context, const backend::TextureShape& shape);

  void write(int layer, const ImageView& rows) override;
  void read(const ImageView& rows) override;
  void finish() override;

  [[nodiscard]] Size size() const { return shape_.size; }

  // On the device's thread.
  void bind(const Functions& gl) const;
  /// Makes a layer what the current framebuffer draws into.
  void attach(const Functions& gl, int layer) const;

 private:
  [[nodiscard]] bool is_stacked() const;
  /// For a flat texture or a cube, what OpenGL calls a layer.
  [[nodiscard]] GLenum face(int layer) const;

  Context& context_;
  backend::TextureShape shape_;
  GLenum target_;
  Reservation memory_;  ///< Software drivers and most integrated GPUs use the main memory.
  GLuint name_ = 0;
  Deleter deleter_;
};

}  // namespace whorl::gpu
