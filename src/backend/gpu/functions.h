#pragma once

// EGL and OpenGL are looked up at run time, so that a machine without them can run the rest. Their
// headers give only the types and constants.

#define GL_GLEXT_PROTOTYPES
#define EGL_EGLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

namespace whorl::gpu {

/// Loads libEGL for the rest of the process's life, since drivers cannot be unloaded safely.
/// Throws Failure.
decltype(&::eglGetProcAddress) load_egl();

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define WHORL_FIND(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find(#name))

/// Only what OpenGL 4.3 and OpenGL ES 3.1 both have, apart from the question about resets.
struct Functions {
  decltype(&::eglGetProcAddress) find = load_egl();

  WHORL_FIND(eglBindAPI);
  WHORL_FIND(eglChooseConfig);
  WHORL_FIND(eglCreateContext);
  WHORL_FIND(eglDestroyContext);
  WHORL_FIND(eglGetPlatformDisplayEXT);
  WHORL_FIND(eglInitialize);
  WHORL_FIND(eglMakeCurrent);
  WHORL_FIND(eglQueryDeviceStringEXT);
  WHORL_FIND(eglQueryDevicesEXT);
  WHORL_FIND(eglQueryString);
  WHORL_FIND(eglReleaseThread);

  WHORL_FIND(glActiveTexture);
  WHORL_FIND(glAttachShader);
  WHORL_FIND(glBindBuffer);
  WHORL_FIND(glBindBufferBase);
  WHORL_FIND(glBindFramebuffer);
  WHORL_FIND(glBindSampler);
  WHORL_FIND(glBindTexture);
  WHORL_FIND(glBindVertexArray);
  WHORL_FIND(glBufferData);
  WHORL_FIND(glClear);
  WHORL_FIND(glClientWaitSync);
  WHORL_FIND(glCompileShader);
  WHORL_FIND(glCopyBufferSubData);
  WHORL_FIND(glCreateProgram);
  WHORL_FIND(glCreateShader);
  WHORL_FIND(glDeleteProgram);
  WHORL_FIND(glDeleteSamplers);
  WHORL_FIND(glDeleteShader);
  WHORL_FIND(glDeleteSync);
  WHORL_FIND(glDeleteTextures);
  WHORL_FIND(glDisable);
  WHORL_FIND(glDrawArrays);
  WHORL_FIND(glEnable);
  WHORL_FIND(glFenceSync);
  WHORL_FIND(glFlush);
  WHORL_FIND(glFramebufferTexture2D);
  WHORL_FIND(glFramebufferTextureLayer);
  WHORL_FIND(glGenBuffers);
  WHORL_FIND(glGenFramebuffers);
  WHORL_FIND(glGenSamplers);
  WHORL_FIND(glGenTextures);
  WHORL_FIND(glGenVertexArrays);
  WHORL_FIND(glGenerateMipmap);
  WHORL_FIND(glGetError);
  WHORL_FIND(glGetGraphicsResetStatus);
  WHORL_FIND(glGetIntegerv);
  WHORL_FIND(glGetProgramInfoLog);
  WHORL_FIND(glGetProgramiv);
  WHORL_FIND(glGetShaderInfoLog);
  WHORL_FIND(glGetString);
  WHORL_FIND(glGetStringi);
  WHORL_FIND(glGetUniformLocation);
  WHORL_FIND(glLinkProgram);
  WHORL_FIND(glMapBufferRange);
  WHORL_FIND(glMemoryBarrier);
  WHORL_FIND(glReadPixels);
  WHORL_FIND(glSamplerParameteri);
  WHORL_FIND(glShaderSource);
  WHORL_FIND(glTexStorage2D);
  WHORL_FIND(glTexStorage3D);
  WHORL_FIND(glTexSubImage2D);
  WHORL_FIND(glTexSubImage3D);
  WHORL_FIND(glUniform2f);
  WHORL_FIND(glUniform2i);
  WHORL_FIND(glUnmapBuffer);
  WHORL_FIND(glUseProgram);
  WHORL_FIND(glViewport);
};

#undef WHORL_FIND

}  // namespace whorl::gpu
