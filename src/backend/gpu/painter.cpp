#include "backend/gpu/painter.h"

#include <utility>

namespace whorl::gpu {

bool Painter::paint(Size area) {
  Tiling tiling(area);
  while (const std::optional<Region> tile = tiling.next(pace_.squares())) {
    if (cancel_ != nullptr && *cancel_) return false;
    gl_.glViewport(tile->origin.x, tile->origin.y, tile->size.width, tile->size.height);
    gl_.glDrawArrays(GL_TRIANGLES, 0, 3);
    GLsync drawn = gl_.glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    // A watchdog times what is handed over together.
    gl_.glFlush();
    await_tile();
    running_ = drawn;
    running_squares_ = squares_in(tile->size);
  }
  return true;
}

void Painter::await_tile() {
  if (running_ == nullptr) return;
  constexpr GLuint64 one_second = 1'000'000'000;
  while (gl_.glClientWaitSync(running_, 0, one_second) == GL_TIMEOUT_EXPIRED) {
  }
  gl_.glDeleteSync(std::exchange(running_, nullptr));
  const Clock::time_point began = std::exchange(last_ended_, Clock::now());
  pace_.record(running_squares_, std::chrono::duration<double>(last_ended_ - began).count());
}

}  // namespace whorl::gpu
