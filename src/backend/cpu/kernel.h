#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "backend/cpu/block_shape.h"
#include "backend/cpu/counters.h"
#include "backend/cpu/kernel_options.h"
#include "backend/cpu/texture.h"

namespace whorl::os {
class DiskCache;
}

namespace whorl::cpu {

struct DrawCall {
  Surface target;  ///< Every pixel is written; a discarded one as KernelOptions says.
  int left = 0;    ///< Where the target's first texel lies in the frame, from the bottom left.
  int bottom = 0;
  float offset_x = 0;  ///< Added to gl_FragCoord, to sample elsewhere within each pixel.
  float offset_y = 0;
  std::span<const std::uint32_t> uniforms;    ///< Laid out as ir::Interface says.
  std::span<const Texture* const> textures;   ///< One for each sampler; null where it has no state.
  const std::atomic<bool>* cancel = nullptr;  ///< Once true, the draw ends early.
  Counters* counters = nullptr;  ///< For a kernel that counts its work, which uses one thread.
  std::atomic<bool>* saw_nan = nullptr;  ///< See KernelOptions::watches_nan.
  bool one_thread = false;
};

/// One fragment shader as machine code. The bytes it draws do not depend on the instruction set,
/// the interleave or the thread count. Any number of threads may draw with it at once.
class Kernel {
 public:
  /// The shader reads gl_FragCoord, uniforms and samplers; its other inputs are zero. Its output
  /// is gl_FragColor, gl_FragData[0] or the `out` variable with the lowest location.
  /// `cache` may be null. Throws ShaderFault.
  Kernel(std::span<const std::uint32_t> spirv, const KernelOptions& options,
         std::shared_ptr<const os::DiskCache> cache);
  Kernel(Kernel&&) noexcept;
  Kernel& operator=(Kernel&&) noexcept;
  ~Kernel();

  /// Draws in tiles on the calling thread's TBB arena. Throws ShaderFault for an endless loop.
  /// After the first draw of a long job, it tries other interleaves and goes on with the fastest.
  void draw(const DrawCall& call) const;

  /// Does the per-frame work for the call's uniforms and textures. The result then draws any call
  /// with them, whose own uniforms and textures it ignores. It refers to this kernel.
  [[nodiscard]] std::function<void(const DrawCall&)> prepare(const DrawCall& call) const;

  [[nodiscard]] BlockShape shape() const;

 private:
  struct Code;
  std::unique_ptr<Code> code_;
};

}  // namespace whorl::cpu
