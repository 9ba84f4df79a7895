#include "backend/gpu/functions.h"

#include <fmt/core.h>

#include "backend/gpu/failure.h"
#include "base/error.h"
#include "os/system.h"

namespace whorl::gpu {

decltype(&::eglGetProcAddress) load_egl() {
  try {
    return reinterpret_cast<decltype(&::eglGetProcAddress)>(
        os::library_function("libEGL.so.1", "eglGetProcAddress"));
  } catch (const Failure& failure) {
    throw gpu_failure(
        fmt::format("the GPU back end needs EGL, which did not load ({}); install it and "
                    "your GPU's driver (on Debian, libegl1)",
                    failure.what()));
  }
}

}  // namespace whorl::gpu
