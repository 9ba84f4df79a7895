#pragma once

// The C API (C99): a thin layer over the C++ API, whose headers give the details.
//
// Options  A zeroed struct, or NULL, gives the defaults. A list of texts ends with NULL. Whatever
//          options point to is copied, except a monitor's `context` and `cancel`.
// Names    The `named` member of the options takes those of the command line, as "NAME=VALUE" with
//          underscores for dashes: "size=64x64", "set=speed=2", "motion_blur=4". A flag is its
//          NAME alone, or "NAME=true" or "NAME=false".
// Texts    What a function makes in a `char**` is the caller's, who frees it with whorl_free.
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

void whorl_free(const char* text);

/// Before a fork, while no call is under way, each thread that has used Whorl calls this in turn.
/// The child can then draw on all cores.
void whorl_release_threads(void);

/// The kinds of work, which differ in the named options that they take.
typedef enum WhorlJob {
  WHORL_LOAD,
  WHORL_RENDERER,
  WHORL_STILL,  ///< This and the next are whorl_export_to_memory.
  WHORL_ANIMATION,
  WHORL_EXPORT,
  WHORL_CONVERT,
  WHORL_PROBE,
  WHORL_COMPARE
} WhorlJob;

typedef enum WhorlSeverity { WHORL_NOTE, WHORL_WARNING, WHORL_ERROR } WhorlSeverity;

/// A named option that bears on a diagnostic.
typedef struct WhorlHint {
  const char* option;   ///< Such as "size".
  const char* value;    ///< What to give it, such as "WxH". It may be empty.
  const char* purpose;  ///< Such as "for a smaller picture". Empty if the option is at fault.
} WhorlHint;

typedef struct WhorlDiagnostic {
  WhorlSeverity severity;
  const char* message;
  const char* file;  ///< NULL if it is about no file.
  int line;          ///< From 1; 0 if it is unknown.
  int column;
  const char* text;  ///< All of that ready to print, with hints and the source line.
  const struct WhorlDiagnostic* next;  ///< Another error of the same failure, or NULL.
  const char* code;  ///< Such as "not_allowed". Unlike the message, it stays in every release.
  const WhorlHint* hints;
  size_t hint_count;
} WhorlDiagnostic;

/// Frees the first error of a failure and all that follow it.
void whorl_errors_free(const WhorlDiagnostic* errors);

/// Makes a diagnostic's `text` with your own words for each hint's option and value, in order. An
/// empty one leaves its hint out.
WhorlDiagnostic* whorl_diagnostic_text(const WhorlDiagnostic* diagnostic,
                                       const char* const* spellings, char** text);

/// Makes a JSON object with a member for each named option of the job. Each has the form of its
/// `value`, such as "WxH" or "" for a flag, and whether it `repeats`.
WhorlDiagnostic* whorl_named_options(WhorlJob job, char** json);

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
  /// Hears of an export's frames, one call at a time, perhaps on another thread. It may be NULL.
  void (*on_progress)(int64_t steps_done, int64_t steps, void* context);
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
  const char* const* named;  ///< Those of WHORL_LOAD.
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

/// Makes a JSON object with the `host` and `host_variant`; the `size`, `fps`, `duration` and `loop`
/// that the input declares, or null; and the `parameters` and knobs, as `whorl check --json` lists
/// them.
WhorlDiagnostic* whorl_program_describe(const WhorlProgram* program, char** json);

/// Makes a JSON list of the built-in effects. Each has a `name`, a `kind` ("effect" or "texture"),
/// a `description` and its `source`.
WhorlDiagnostic* whorl_effects(char** json);
/// Writes an effect's files for editing, and never overwrites one. The JSON has the `files`, and
/// the `input` among them.
WhorlDiagnostic* whorl_effect_copy(const char* name, const char* folder, char** json);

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
  /// NULL for the picture that is filtered. A transition plays several of those in turn.
  const char* sampler;
  /// `FILE[,OPTION...]`, as for --texture. Without a file it is NULL, or only `,OPTION...`.
  const char* source;
  /// With a size, the texture is live: its pictures come from whorl_renderer_set_texture.
  int width;
  int height;
  WhorlFormat format;
  /// A still in memory, drawn exactly as a file with these pixels would be. It may be NULL.
  const WhorlImage* pixels;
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
  const char* const* named;  ///< Those of the WhorlJob that these options are for.
  const char* events;        ///< The text of an event script, or NULL.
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
/// Copies a picture into a texture of its size and format that is live or was given `pixels`.
/// `sampler` is NULL for the picture that is filtered.
WhorlDiagnostic* whorl_renderer_set_texture(WhorlRenderer* renderer, const char* sampler,
                                            const WhorlImage* picture);
/// Holds the pointer down at a pixel, from the top left, or lets it go.
WhorlDiagnostic* whorl_renderer_set_mouse(WhorlRenderer* renderer, bool down, int x, int y);
/// Adds the events of a script, such as "0.5 press 100,200\n2 tap space".
WhorlDiagnostic* whorl_renderer_send(WhorlRenderer* renderer, const char* events);
/// Forgets every event, and so all that they did to the pointer and the keys.
void whorl_renderer_clear_events(WhorlRenderer* renderer);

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

/// An off-screen texture that a pass draws into, such as Shadertoy's "Buffer A".
typedef struct WhorlBuffer {
  const char* name;
  int width;
  int height;
  WhorlFormat format;
} WhorlBuffer;

/// Lists those that the last frame depended on. The list is the renderer's, until the next call.
WhorlDiagnostic* whorl_renderer_buffers(WhorlRenderer* renderer, const WhorlBuffer** buffers,
                                        size_t* count);
/// Copies a buffer as the last frame left it into an image of its size and format.
WhorlDiagnostic* whorl_renderer_read_buffer(WhorlRenderer* renderer, const char* name,
                                            const WhorlImage* target);

/// Writes what `whorl render -o OUTPUT` does.
WhorlDiagnostic* whorl_export(const WhorlProgram* program, const WhorlRenderOptions* options,
                              const char* output);

/// Gives memory for so many frames of the size and format in `first`, by setting its `pixels` and
/// perhaps its `stride`. The rows of each frame go on from those of the one before. Leaving
/// `pixels` NULL ends the job.
typedef void (*WhorlAllocate)(WhorlImage* first, int64_t frames, void* context);

/// Draws the pixels that whorl_export would write to a still or to an animation. It calls
/// `allocate` once, perhaps on another thread.
WhorlDiagnostic* whorl_export_to_memory(const WhorlProgram* program,
                                        const WhorlRenderOptions* options, bool animation,
                                        WhorlAllocate allocate, void* context);

/// Makes the content of a PNG file. Floats get 16 bits a channel.
WhorlDiagnostic* whorl_encode_png(const WhorlImage* picture, char** png, size_t* length);

/// Writes what `whorl convert --for TARGET -o FOLDER` does. The JSON has the `files`, the one with
/// the `instructions`, and the share of pixels in `agreement`, or null if they were not compared.
WhorlDiagnostic* whorl_convert(const WhorlProgram* program, const WhorlRenderOptions* options,
                               const char* target, const char* folder, char** json);

/// Makes the JSON of `whorl probe --pixel X,Y --json`, with the report for people as its `text`.
WhorlDiagnostic* whorl_probe(const WhorlProgram* program, const WhorlRenderOptions* options, int x,
                             int y, char** json);

/// Compares two pictures, animations or folders, and makes the JSON of `whorl compare --json`.
/// Files that differ are no error. `named` and `cancel` may be NULL.
WhorlDiagnostic* whorl_compare(const char* first, const char* second, const char* const* named,
                               const WhorlCancel* cancel, char** json);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
