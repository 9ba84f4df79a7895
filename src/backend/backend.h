#pragma once

#include <atomic>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "graph/sampling.h"
#include "graph/shader.h"
#include "graph/shown.h"

// All that the renderer asks of a back end: textures, kernels, and draws.
namespace whorl::backend {

struct TextureShape {
  Size size;
  int layers = 1;
  TextureKind kind = TextureKind::flat;
  TexelFormat format = TexelFormat::rgba8;
  bool mipmaps = false;

  bool operator==(const TextureShape&) const = default;
};

class Texture {
 public:
  virtual ~Texture() = default;

  /// Replaces a layer with rows of its size and format. The view's first row is at v = 0, and its
  /// stride is not 0.
  virtual void write(int layer, const ImageView& rows) = 0;
  /// Call it after writing or drawing, before the texture is sampled.
  virtual void finish() = 0;
  /// The first layer in place, with its first row at v = 0. Nothing if it is on another device.
  virtual std::optional<ImageView> memory() { return std::nullopt; }
  /// Copies the first layer into rows like those that `write` takes.
  virtual void read(const ImageView& rows) {
    const ImageView own = memory().value();
    for (int y = 0; y < own.size.height; ++y) {
      std::memcpy(static_cast<std::byte*>(rows.pixels) + y * rows.stride,
                  static_cast<std::byte*>(own.pixels) + y * own.stride,
                  std::size_t{1} * own.size.width * bytes_per_texel(own.format));
    }
  }
};

/// What a shader's code is specialised on.
struct KernelState {
  TexelFormat target = TexelFormat::rgba8;
  /// One for each of the shader's samplers. An empty one reads as (0, 0, 0, 1).
  std::vector<std::optional<SamplerState>> samplers;
  bool keep_discarded = false;  ///< A discarded pixel is left alone, not made zero.
  std::optional<Shown> shown;

  bool operator==(const KernelState&) const = default;
};

struct TextureTarget {
  Texture* texture = nullptr;
  int layer = 0;
};

struct MemoryTarget {
  ImageView view;  ///< Its stride is not 0.
  int left = 0;    ///< Where its bottom left pixel lies in the frame, from the bottom left.
  int bottom = 0;
};

struct Draw {
  std::variant<TextureTarget, MemoryTarget> target;
  std::span<const std::uint32_t> uniforms;
  std::span<const Texture* const> textures;  ///< One for each sampler; null where it has no state.
  float offset_x = 0;                        ///< Added to gl_FragCoord.
  float offset_y = 0;
  const std::atomic<bool>* cancel = nullptr;
  /// Set if a pixel that is not discarded has a NaN. Only the CPU looks, and not in long jobs.
  std::atomic<bool>* saw_nan = nullptr;
};

/// A draw whose work for the whole frame has been done. It refers to the kernel and the textures.
class PreparedDraw {
 public:
  virtual ~PreparedDraw() = default;

  /// Draws on the calling thread alone. Any number of threads may at once. Throws ShaderFault.
  virtual void draw(const MemoryTarget& part) const = 0;
};

class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Any number of threads may draw at once. Throws ShaderFault.
  virtual void draw(const Draw& draw) const = 0;
  /// It ignores the draw's target. Null unless the back end's textures have `memory`.
  [[nodiscard]] virtual std::unique_ptr<PreparedDraw> prepare(const Draw& /*draw*/) const {
    return nullptr;
  }
};

/// Any number of threads may use one at once.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Its texels start at zero. Throws Failure past the size limit.
  [[nodiscard]] virtual std::unique_ptr<Texture> make_texture(const TextureShape& shape) const = 0;

  /// The kernel will draw about `pixels` in its life. Throws ShaderFault.
  [[nodiscard]] virtual std::unique_ptr<Kernel> compile(const Shader& shader,
                                                        const KernelState& state,
                                                        std::int64_t pixels) const = 0;
};

}  // namespace whorl::backend
