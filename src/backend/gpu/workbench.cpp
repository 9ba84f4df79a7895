#include "backend/gpu/workbench.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "backend/gpu/failure.h"
#include "backend/gpu/pace.h"
#include "backend/gpu/texture.h"
#include "base/error.h"

namespace whorl::gpu {
namespace {

/// A 1920x1080 frame has five pieces. Every device has textures of the widest's side.
constexpr int piece_pixels = 1 << 19;
constexpr int widest_piece = 2048;

Size piece_size(Size area) {
  const int width = std::min(area.width, widest_piece);
  const int rows = piece_pixels / width / square_side * square_side;
  return {width, std::min({area.height, rows, widest_piece})};
}

std::size_t bytes_of(Size size, TexelFormat format) {
  return std::size_t{1} * size.width * size.height * bytes_per_texel(format);
}

}  // namespace

Workbench::Workbench(const Device& device) : device_(device), gl_(device.gl) {
  GLuint name = 0;
  gl_.glGenVertexArrays(1, &name);
  gl_.glBindVertexArray(name);
  gl_.glGenFramebuffers(1, &name);
  gl_.glBindFramebuffer(GL_FRAMEBUFFER, name);
  gl_.glDisable(GL_DITHER);
  if (!device.abilities.is_es) gl_.glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  for (GLuint* buffer :
       {&uniforms_, &fault_, &fault_copy_, &easels_[0].buffer, &easels_[1].buffer}) {
    gl_.glGenBuffers(1, buffer);
  }
  gl_.glBindBuffer(GL_COPY_WRITE_BUFFER, fault_copy_);
  gl_.glBufferData(GL_COPY_WRITE_BUFFER, sizeof(std::int32_t), nullptr, GL_STREAM_READ);
}

void Workbench::set_uniform_block(std::span<const std::uint32_t> words) const {
  if (words.empty()) return;
  gl_.glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
  gl_.glBufferData(GL_UNIFORM_BUFFER, std::ssize(std::as_bytes(words)), words.data(),
                   GL_STREAM_DRAW);
}

void Workbench::clear_fault() const {
  const std::array<std::int32_t, 2> block = {0, 2};
  gl_.glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, fault_);
  gl_.glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof block, block.data(), GL_DYNAMIC_COPY);
}

/// Every pixel reads the word, so it stays in the GPU's own memory and only a copy is mapped.
std::int32_t Workbench::fault() const {
  std::int32_t word = 0;
  gl_.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  gl_.glCopyBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, sizeof word);
  read(fault_copy_, sizeof word,
       [&](const std::byte* bytes) { std::memcpy(&word, bytes, sizeof word); });
  return word;
}

void Workbench::draw_to_memory(const backend::MemoryTarget& target,
                               const std::function<bool(Point, Size)>& paint) {
  // Pieces start at even pixels, so that quads are those of the whole frame.
  const Point start = {target.left & ~1, target.bottom & ~1};
  const Point end = {target.left + target.view.size.width, target.bottom + target.view.size.height};
  const Size step = piece_size({end.x - start.x, end.y - start.y});
  const TexelFormat format = target.view.format;
  std::optional<Region> waiting;
  std::size_t current = 0;
  for (int y = start.y; y < end.y; y += step.height) {
    for (int x = start.x; x < end.x; x += step.width, current = 1 - current) {
      const Size size = {std::min(step.width, end.x - x), std::min(step.height, end.y - y)};
      set_up(easels_[current], step, format);
      if (!paint({x, y}, size)) return;
      gl_.glBindBuffer(GL_PIXEL_PACK_BUFFER, easels_[current].buffer);
      gl_.glReadPixels(0, 0, size.width, size.height, GL_RGBA, gl_format(format).channel, nullptr);
      gl_.glFlush();
      if (waiting) copy_out(easels_[1 - current], *waiting, target);
      waiting = {{x, y}, size};
    }
  }
  copy_out(easels_[1 - current], waiting.value(), target);
}

/// It leaves the texture units as they were, for they are the draw's.
void Workbench::set_up(Easel& easel, Size size, TexelFormat format) const {
  if (easel.size != size || easel.format != format) {
    easel.size = {};
    GLint sampled = 0;
    gl_.glGetIntegerv(GL_TEXTURE_BINDING_2D, &sampled);
    gl_.glDeleteTextures(1, &easel.texture);
    gl_.glGenTextures(1, &easel.texture);
    gl_.glBindTexture(GL_TEXTURE_2D, easel.texture);
    gl_.glTexStorage2D(GL_TEXTURE_2D, 1, gl_format(format).internal, size.width, size.height);
    gl_.glBindTexture(GL_TEXTURE_2D, sampled);
    gl_.glBindBuffer(GL_PIXEL_PACK_BUFFER, easel.buffer);
    gl_.glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(bytes_of(size, format)), nullptr,
                     GL_STREAM_READ);
    device_.check();
    easel.size = size;
    easel.format = format;
  }
  gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, easel.texture, 0);
}

/// `piece` counts from the frame's bottom left.
void Workbench::copy_out(const Easel& easel, Region piece,
                         const backend::MemoryTarget& target) const {
  const ImageView& view = target.view;
  const std::ptrdiff_t texel = bytes_per_texel(view.format);
  const int skipped = std::max(target.left - piece.origin.x, 0);
  std::byte* const corner =
      static_cast<std::byte*>(view.pixels) + (piece.origin.x + skipped - target.left) * texel;
  read(easel.buffer, bytes_of(piece.size, view.format), [&](const std::byte* bytes) {
    for (int y = std::max(target.bottom - piece.origin.y, 0); y < piece.size.height; ++y) {
      const int row = target.bottom + view.size.height - 1 - (piece.origin.y + y);
      std::memcpy(corner + row * view.stride, bytes + (y * piece.size.width + skipped) * texel,
                  (piece.size.width - skipped) * texel);
    }
  });
}

void Workbench::read(GLuint buffer, std::size_t bytes,
                     const std::function<void(const std::byte*)>& use) const {
  gl_.glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
  const void* const mapped = gl_.glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0,
                                                  static_cast<GLsizeiptr>(bytes), GL_MAP_READ_BIT);
  if (mapped != nullptr) use(static_cast<const std::byte*>(mapped));
  if (mapped != nullptr && gl_.glUnmapBuffer(GL_PIXEL_PACK_BUFFER) == GL_TRUE) return;
  device_.check();
  throw gpu_failure("the GPU's driver lost the picture before it was read");
}

}  // namespace whorl::gpu
