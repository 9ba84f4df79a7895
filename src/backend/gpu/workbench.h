#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "backend/backend.h"
#include "backend/gpu/device.h"

namespace whorl::gpu {

/// The objects that every draw of one context uses. They last as long as it does, and belong to its
/// thread.
class Workbench {
 public:
  explicit Workbench(const Device& device);

  void set_uniform_block(std::span<const std::uint32_t> words) const;

  /// The word in which a metered shader reports.
  void clear_fault() const;
  [[nodiscard]] std::int32_t fault() const;

  /// Fills the caller's memory piece by piece, so a frame may be larger than any texture. While the
  /// GPU draws one piece, the one before is read back. `paint` draws this part of the frame at the
  /// corner of the current target, or returns false to stop.
  void draw_to_memory(const backend::MemoryTarget& target,
                      const std::function<bool(Point origin, Size size)>& paint);

 private:
  /// Where a piece is drawn, and the buffer that it comes back in.
  struct Easel {
    GLuint texture = 0;
    GLuint buffer = 0;
    Size size;
    TexelFormat format = TexelFormat::rgba8;
  };

  void set_up(Easel& easel, Size size, TexelFormat format) const;
  void copy_out(const Easel& easel, Region piece, const backend::MemoryTarget& target) const;
  /// Waits for the GPU to fill the buffer.
  void read(GLuint buffer, std::size_t bytes,
            const std::function<void(const std::byte*)>& use) const;

  const Device& device_;
  const Functions& gl_;
  GLuint uniforms_ = 0;
  GLuint fault_ = 0;
  GLuint fault_copy_ = 0;
  std::array<Easel, 2> easels_;
};

}  // namespace whorl::gpu
