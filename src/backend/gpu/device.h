#pragma once

#include <memory>

#include "backend/gpu/functions.h"
#include "whorl/gpu.h"

namespace whorl::gpu {

struct Abilities {
  GpuDevice device;
  bool is_es = false;  ///< OpenGL ES rather than desktop OpenGL.
  bool filters_floats = false;
  int longest_side = 0;  ///< Of a flat texture, and of a viewport.
  int longest_cube_side = 0;
  int longest_volume_side = 0;
  int most_layers = 0;
  int most_samplers = 0;
  int most_uniform_bytes = 0;
  int deepest_nesting = 0;
};

/// An OpenGL context with no display, current on the thread that made it. Only that thread may use
/// or destroy it.
class Device {
 public:
  /// The first hardware device that can draw, or else a software one. Throws Failure.
  static std::unique_ptr<Device> open();

  /// Takes over a context that is current.
  Device(const Functions& functions, EGLDisplay display, EGLContext context, bool is_es,
         bool tells_resets);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  /// Throws if any call since the last check has failed, or the driver has reset the GPU.
  void check() const;

  const Functions gl;
  const Abilities abilities;

 private:
  EGLDisplay display_;
  EGLContext context_;
  bool tells_resets_;
};

}  // namespace whorl::gpu
