#pragma once

// The C API (C99): a thin layer over Program and Renderer, whose headers give the details.
//
// Options  A zeroed struct, or NULL, gives the defaults. A list of texts ends with NULL. Whatever
//          options point to is copied, except a monitor's `context` and `cancel`.
// Errors   A function that can fail returns NULL on success, or else errors, which the caller frees
//          with whorl_errors_free. What it would have made is then NULL.
// Threads  Any thread may call any function. A program may be used by many threads at once, and a
//          renderer by one at a time. Separate renderers run in parallel.
//
// Each function that frees accepts NULL. No other pointer may be NULL unless its comment says so.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// `MAJOR.MINOR.PATCH`. The text is never freed.
const char* whorl_version(void);

typedef enum WhorlSeverity { WHORL_NOTE, WHORL_WARNING, WHORL_ERROR } WhorlSeverity;

typedef struct WhorlDiagnostic {
  WhorlSeverity severity;
  const char* message;
  const char* file;  ///< NULL if it is about no file.
  int line;          ///< From 1; 0 if it is unknown.
  int column;
  const char* text;  ///< All of that ready to print, with hints and the source line.
  const struct WhorlDiagnostic* next;  ///< Another error of the same failure, or NULL.
  const char* code;  ///< Such as "not_allowed". Unlike the message, it stays in every release.
} WhorlDiagnostic;

/// Frees the first error of a failure and all that follow it.
void whorl_errors_free(const WhorlDiagnostic* errors);

/// A flag that makes the calls that watch it fail as soon as they can. It must outlive them, and
/// any renderer that it is given to.
typedef struct WhorlCancel WhorlCancel;

/// NULL if there is no memory.
WhorlCancel* whorl_cancel_create(void);
/// Safe at any time, on any thread and in a signal handler.
void whorl_cancel_set(WhorlCancel* cancel, bool cancelled);
void whorl_cancel_free(WhorlCancel* cancel);

typedef struct WhorlMonitor {
  /// Receives notes and warnings, one at a time, perhaps on another thread. Each lasts for the
  /// call.
  void (*on_diagnostic)(const WhorlDiagnostic* diagnostic, void* context);
  void* context;
  bool strict;  ///< Warnings are errors.
  const WhorlCancel* cancel;
} WhorlMonitor;

/// An input that has been read and accepted.
typedef struct WhorlProgram WhorlProgram;

typedef struct WhorlLoadOptions {
  const char* host;  ///< NULL recognises it from the shader's tokens.
  const char* const* include_folders;
  const char* const* defines;          ///< `NAME` or `NAME=VALUE`.
  const char* const* allowed_folders;  ///< An input may name files under these and its own folder.
  const char* media_folder;            ///< Where the stock files of a saved Shadertoy are.
  bool stand_ins;                      ///< Generate look-alikes for those that are missing.
  const char* cache_folder;            ///< NULL is the user's cache; "" keeps none.
  WhorlMonitor monitor;
} WhorlLoadOptions;

/// `input` is a shader, a saved Shadertoy, a scene, or a built-in effect as `@name`.
WhorlDiagnostic* whorl_program_load(const char* input, const WhorlLoadOptions* options,
                                    WhorlProgram** program);
/// `name` stands for the text's file in messages.
WhorlDiagnostic* whorl_program_load_text(const char* text, const char* name,
                                         const WhorlLoadOptions* options, WhorlProgram** program);
/// Renderers that were made from it go on working.
void whorl_program_free(WhorlProgram* program);

/// A uniform, sampler or scene parameter. Its texts belong to the program.
typedef struct WhorlParameter {
  const char* name;
  const char* type;           ///< As GLSL spells it.
  const char* default_value;  ///< NULL if it has none.
  double minimum;             ///< NaN if it has none.
  double maximum;
  const char* description;
} WhorlParameter;

/// Counts from 0, and returns false past the last one.
bool whorl_program_parameter(const WhorlProgram* program, size_t index, WhorlParameter* parameter);

/// Red, green, blue and straight alpha, as four bytes or as four unclamped floats.
typedef enum WhorlFormat { WHORL_RGBA8, WHORL_RGBA32F } WhorlFormat;

/// Only the CPU's bytes are the same on every machine.
typedef enum WhorlBackend { WHORL_CPU, WHORL_GPU } WhorlBackend;

/// Pixels in memory that the caller owns.
typedef struct WhorlImage {
  void* pixels;  ///< The top left one.
  int width;
  int height;
  WhorlFormat format;
  /// Bytes from a row to the one below it: negative for a bottom-up buffer, 0 for packed rows.
  ptrdiff_t stride;
} WhorlImage;

typedef struct WhorlTexture {
  const char* sampler;
  /// `FILE[,OPTION...]`, as for --texture. A live texture's is NULL, or only `,OPTION...`.
  const char* source;
  /// With a size, the texture is live: its pictures come from whorl_renderer_set_texture.
  int width;
  int height;
  WhorlFormat format;
} WhorlTexture;

typedef struct WhorlRenderOptions {
  int width;  ///< With both 0, the size is the input's own or the default.
  int height;
  WhorlFormat format;  ///< Of the images that it will draw into.
  const WhorlTexture* textures;
  size_t texture_count;
  WhorlBackend backend;
  int threads;              ///< At most this many; 0 is all that the process may use.
  int64_t expected_frames;  ///< Few frames get code that compiles sooner; 0 is unknown.
  WhorlMonitor monitor;
} WhorlRenderOptions;

/// A program as machine code, with its values and textures.
typedef struct WhorlRenderer WhorlRenderer;

WhorlDiagnostic* whorl_renderer_create(const WhorlProgram* program,
                                       const WhorlRenderOptions* options, WhorlRenderer** renderer);
void whorl_renderer_free(WhorlRenderer* renderer);

int whorl_renderer_width(const WhorlRenderer* renderer);
int whorl_renderer_height(const WhorlRenderer* renderer);

/// `value` is written as for --set: numbers, a colour, expressions. On failure the old one stays.
WhorlDiagnostic* whorl_renderer_set(WhorlRenderer* renderer, const char* name, const char* value);
WhorlDiagnostic* whorl_renderer_set_floats(WhorlRenderer* renderer, const char* name,
                                           const float* numbers, size_t count);
/// Copies a picture into a live texture of its size and format.
WhorlDiagnostic* whorl_renderer_set_texture(WhorlRenderer* renderer, const char* sampler,
                                            const WhorlImage* picture);
/// Holds the pointer down at a pixel, from the top left, or lets it go.
WhorlDiagnostic* whorl_renderer_set_mouse(WhorlRenderer* renderer, bool down, int x, int y);

/// What to draw.
typedef struct WhorlFrame {
  double seconds;
  double fps;       ///< 0 is 30. The frame's number is seconds x fps, rounded.
  double progress;  ///< From 0 at an animation's first frame to 1 at its last.
  int left;         ///< Where the target's top left pixel lies, if it is smaller than the frame.
  int top;
} WhorlFrame;

/// Writes every pixel of `target`, and no byte between its rows. `frame` may be NULL for time 0.
WhorlDiagnostic* whorl_render(WhorlRenderer* renderer, const WhorlFrame* frame,
                              const WhorlImage* target);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
