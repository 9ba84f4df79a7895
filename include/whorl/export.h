#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "whorl/color.h"
#include "whorl/image.h"
#include "whorl/program.h"
#include "whorl/renderer.h"
#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

/// Which moments are drawn. Frame k is at `start` + k / fps. Without a length, a still has one
/// frame. The rest last as long as a video that is bound to the input; without one, raw output has
/// one frame, and an animation lasts for the input's loop, or else 5 seconds (a sheet, 16 frames).
struct Timing {
  double start = 0;
  std::optional<double> fps;  ///< Otherwise the input's own, a video's, or 30.
  std::optional<std::int64_t> frames;
  std::optional<double> duration;  ///< In seconds, instead of `frames`.
  std::optional<double> loop;      ///< One period; the rate is adjusted so that whole frames fit.
  /// For this many seconds the start fades in over what follows the end, so that anything loops.
  double crossfade = 0;
  /// Plays a transition's clips in turn, overlapping each with the next for this many seconds.
  std::optional<double> transition;
};

struct EncoderOptions {
  std::optional<int> quality;        ///< 1 to 100.
  std::optional<std::string> codec;  ///< For video.
  std::optional<int> depth;          ///< Bits a channel. Raw output has floats with 32.
  std::optional<bool> dither;        ///< Otherwise only GIF is dithered.
};

/// One of several equal runs of frames.
struct Shard {
  int index = 1;  ///< From 1.
  int count = 1;
};

struct ExportOptions {
  /// Its ending picks the format. `%04d` in a still's name gives a file for each frame, and `-` is
  /// raw RGBA on standard output. `{name}` stands for the name of RenderOptions::image without its
  /// ending; if that is a folder, each of its files is exported.
  std::filesystem::path output;
  Timing timing;
  int antialias = 1;    ///< N x N samples a pixel.
  int motion_blur = 1;  ///< Samples a frame.
  /// What shows through. Otherwise nothing where the format can hold the alpha, else black.
  std::optional<Color> background;
  std::optional<int> sheet_columns;  ///< Makes one sprite sheet, with its JSON and Godot resource.
  EncoderOptions encoder;
  std::optional<Region> region;  ///< Only this part of each frame.
  Shard shard;                   ///< Only this share of the frames.
  bool skip_existing = false;    ///< Stills that this same render has written are kept.
  /// Called as the work advances, one call at a time, perhaps on another thread. The steps are
  /// frames, or the bands of a huge still; `steps` is 0 while they come from standard input.
  std::function<void(std::int64_t steps_done, std::int64_t steps)> on_progress;
  int padding = 0;    ///< In a sheet, this many pixels around each cell repeat its edge.
  bool trim = false;  ///< A sheet's cells lose the border that is transparent in every frame.
  /// Files that the job was made from and the library cannot know of, such as an event script.
  std::vector<std::filesystem::path> other_inputs;
  int scale = 1;  ///< Enlarges the finished frame, each pixel to this many across and down.
  /// The only colours that appear: the best so many for the whole animation, up to 256, or those of
  /// a picture, a .gpl or a .hex file. EncoderOptions::dither mixes them in an ordered pattern.
  std::variant<std::monostate, int, std::filesystem::path> palette;
  bool hard_alpha = false;  ///< Each pixel is opaque or wholly transparent.
  /// The best file that is no larger is written. Any quality, rate or size that is given is kept.
  std::optional<std::int64_t> max_bytes;
  /// Hears the frames a second that `timing` comes to, which numbered frames and strips do not
  /// store.
  std::function<void(double fps)> on_rate;
};

/// Finds options that no input could make right, such as an unknown ending. Touches no file.
Result<> validate(const ExportOptions& options);

/// Whether the name has a place for a frame's number, by the rule of ExportOptions::output.
bool has_frame_number(const std::filesystem::path& output);

/// The files that are there and that the export could replace. `{name}` is not filled in.
std::vector<std::filesystem::path> existing_outputs(const ExportOptions& options);

/// Every file that the job names, drawn or not. An export refuses to replace any of them.
std::vector<std::filesystem::path> input_files(const Program& program, const RenderOptions& render,
                                               const ExportOptions& options);

/// Renders and writes the frames. Each file appears whole or not at all; a pipe or device is
/// written in place, and raises SIGPIPE as any write does if its reader has gone.
Result<> export_frames(const Program& program, const RenderOptions& render,
                       const ExportOptions& options);

}  // namespace whorl
