#include "backend/gpu/device.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <climits>
#include <string>
#include <string_view>
#include <vector>

#include "backend/gpu/failure.h"
#include "base/error.h"

namespace whorl::gpu {
namespace {

struct Flavour {
  bool is_es;
  EGLint major;
  EGLint minor;
  /// Some drivers end the process when the GPU is reset, unless they are asked to tell instead.
  bool tells_resets;
};

constexpr auto flavours = std::to_array<Flavour>({
    {false, 4, 5, true},
    {false, 4, 3, false},
    {true, 3, 2, true},
    {true, 3, 1, false},
});

bool lists(const char* words, std::string_view word) {
  return words != nullptr && fmt::format(" {} ", words).contains(fmt::format(" {} ", word));
}

int number_of(const Functions& gl, GLenum name) {
  std::array<GLint, 2> numbers = {};
  gl.glGetIntegerv(name, numbers.data());
  return name == GL_MAX_VIEWPORT_DIMS ? std::ranges::min(numbers) : numbers[0];
}

bool has_extension(const Functions& gl, std::string_view name) {
  for (int i = number_of(gl, GL_NUM_EXTENSIONS); i-- > 0;) {
    if (name == reinterpret_cast<const char*>(gl.glGetStringi(GL_EXTENSIONS, i))) return true;
  }
  return false;
}

/// EGL's own mark is no guide: WSL reaches real GPUs through Mesa's software device.
bool names_hardware(std::string_view renderer) {
  constexpr std::array software = {"llvmpipe", "SwiftShader", "Basic Render Driver"};
  return std::ranges::none_of(software, [&](const char* name) { return renderer.contains(name); });
}

Abilities abilities_of(const Functions& gl, bool is_es) {
  const std::string name = reinterpret_cast<const char*>(gl.glGetString(GL_RENDERER));
  return {.device = {name, names_hardware(name)},
          .is_es = is_es,
          .filters_floats = !is_es || has_extension(gl, "GL_OES_texture_float_linear"),
          .longest_side =
              std::min(number_of(gl, GL_MAX_TEXTURE_SIZE), number_of(gl, GL_MAX_VIEWPORT_DIMS)),
          .longest_cube_side = number_of(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
          .longest_volume_side = number_of(gl, GL_MAX_3D_TEXTURE_SIZE),
          .most_layers = number_of(gl, GL_MAX_ARRAY_TEXTURE_LAYERS),
          .most_samplers = number_of(gl, GL_MAX_TEXTURE_IMAGE_UNITS),
          .most_uniform_bytes = number_of(gl, GL_MAX_UNIFORM_BLOCK_SIZE),
          // llvmpipe ignores conditions over 80 deep, and a `?:` or a built-in may add to them.
          .deepest_nesting = name.contains("llvmpipe") ? 76 : INT_MAX};
}

bool suffices(const Device& device) {
  // Mesa's reference driver stores to the wrong element where a quad's indices differ.
  if (device.abilities.device.name == "softpipe") return false;
  // OpenGL ES 3.1 leaves these optional.
  return number_of(device.gl, GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS) > 0 &&
         (!device.abilities.is_es || has_extension(device.gl, "GL_EXT_color_buffer_float"));
}

EGLContext create_context(const Functions& gl, EGLDisplay display, const Flavour& flavour) {
  const std::array<EGLint, 5> wanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                        flavour.is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                                        EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  if (!gl.eglBindAPI(flavour.is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
      !gl.eglChooseConfig(display, wanted.data(), &config, 1, &configs) || configs == 0) {
    return EGL_NO_CONTEXT;
  }
  // Desktop OpenGL's profile is the core one by default.
  std::vector<EGLint> attributes = {EGL_CONTEXT_MAJOR_VERSION, flavour.major,
                                    EGL_CONTEXT_MINOR_VERSION, flavour.minor};
  if (flavour.tells_resets) {
    attributes.push_back(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY);
    attributes.push_back(EGL_LOSE_CONTEXT_ON_RESET);
  }
  attributes.push_back(EGL_NONE);
  return gl.eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
}

/// Null if it cannot draw. A display is never terminated: EGL keeps no count of its users, and the
/// host program or another renderer may be one.
std::unique_ptr<Device> open_display(const Functions& gl, EGLenum platform, void* native) {
  EGLDisplay display = gl.eglGetPlatformDisplayEXT(platform, native, nullptr);
  if (display == EGL_NO_DISPLAY || !gl.eglInitialize(display, nullptr, nullptr)) return nullptr;
  for (const Flavour& flavour : flavours) {
    EGLContext context = create_context(gl, display, flavour);
    if (context == EGL_NO_CONTEXT) continue;
    if (!gl.eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
      gl.eglDestroyContext(display, context);
      continue;
    }
    auto device =
        std::make_unique<Device>(gl, display, context, flavour.is_es, flavour.tells_resets);
    if (suffices(*device)) return device;
  }
  return nullptr;
}

std::vector<EGLDeviceEXT> listed_devices(const Functions& gl) {
  EGLint count = 0;
  if (!gl.eglQueryDevicesEXT(0, nullptr, &count) || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  gl.eglQueryDevicesEXT(count, devices.data(), &count);
  devices.resize(count);
  return devices;
}

}  // namespace

std::unique_ptr<Device> Device::open() {
  const Functions gl;
  const char* const extensions = gl.eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
  // NVIDIA's driver works without a display only through the device platform.
  if (lists(extensions, "EGL_EXT_platform_device")) {
    for (EGLDeviceEXT listed : listed_devices(gl)) {
      const char* const marks = gl.eglQueryDeviceStringEXT(listed, EGL_EXTENSIONS);
      if (lists(marks, "EGL_MESA_device_software")) continue;
      auto device = open_display(gl, EGL_PLATFORM_DEVICE_EXT, listed);
      if (device && device->abilities.device.hardware) return device;
    }
  }
  // Here Mesa chooses, and falls back on its software driver.
  if (lists(extensions, "EGL_MESA_platform_surfaceless")) {
    if (auto device = open_display(gl, EGL_PLATFORM_SURFACELESS_MESA, nullptr)) return device;
  }
  gl.eglReleaseThread();
  throw gpu_failure(
      "the GPU back end found no EGL device with OpenGL 4.3 or OpenGL ES 3.1; install your GPU's "
      "driver (on Debian, libegl-mesa0 and libgl1-mesa-dri, or NVIDIA's)");
}

Device::Device(const Functions& functions, EGLDisplay display, EGLContext context, bool is_es,
               bool tells_resets)
    : gl(functions),
      abilities(abilities_of(gl, is_es)),
      display_(display),
      context_(context),
      tells_resets_(tells_resets) {}

Device::~Device() {
  gl.eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  gl.eglDestroyContext(display_, context_);
  gl.eglReleaseThread();
}

void Device::check() const {
  const GLenum error = gl.glGetError();
  if (error == GL_CONTEXT_LOST || (tells_resets_ && gl.glGetGraphicsResetStatus() != GL_NO_ERROR)) {
    throw gpu_failure("the driver reset the GPU, and the picture was lost");
  }
  if (error == GL_OUT_OF_MEMORY) throw gpu_failure("the GPU has not enough memory");
  if (error != GL_NO_ERROR) {
    throw gpu_failure(fmt::format("the GPU's driver gave error {:#x}", error));
  }
}

}  // namespace whorl::gpu
