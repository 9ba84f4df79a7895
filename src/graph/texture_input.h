#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/memory.h"
#include "graph/sampling.h"
#include "whorl/diagnostic.h"
#include "whorl/image.h"

namespace whorl {

/// A picture, video or sound, told apart by its content. A path that an input names has been
/// checked against the allowed folders. `@clouds` is what effects/textures/clouds.frag draws, and
/// `-`, which only the user may name, is raw frames on standard input.
struct MediaFile {
  std::filesystem::path file;
  double start = 0;  ///< Seconds into a clip at time 0.
  bool loops = true;
  bool sound_only = false;  ///< Take a clip's sound, even if it has video.
  bool from_user = false;   ///< Chosen for this job, unlike a saved Shadertoy's stock media.
  PixelFormat raw_format = PixelFormat::rgba8;  ///< Of the frames on standard input.
  double svg_scale = 1;  ///< An SVG is drawn at this many times the size that it states.

  bool operator==(const MediaFile&) const = default;
};

/// Pictures for +X, -X, +Y, -Y, +Z and -Z. Flipping also swaps +Y and -Y.
struct CubeFiles {
  std::array<std::filesystem::path, 6> faces;

  bool operator==(const CubeFiles&) const = default;
};

/// Texels in memory, such as a volume or a stand-in: layer by layer, the top row first, packed.
struct Texels {
  Size size;
  int layers = 1;
  TextureKind kind = TextureKind::flat;
  TexelFormat format = TexelFormat::rgba8;
  std::vector<std::byte> bytes;
  Reservation memory;  ///< For `bytes`, where the input chooses how many there are.
};

/// An index into PassGraph::buffers.
struct BufferOutput {
  int buffer = 0;

  bool operator==(const BufferOutput&) const = default;
};

/// 256x3, in red, by JavaScript key code: held; pressed in this frame; toggled by each press.
struct Keyboard {
  bool operator==(const Keyboard&) const = default;
};

/// A sound texture with nothing playing.
struct Silence {
  bool operator==(const Silence&) const = default;
};

/// Something that the input names and that is not there. Drawing with it fails with this error,
/// unless the shader never reads it or the user binds something else.
struct MissingMedia {
  Diagnostic error;

  bool operator==(const MissingMedia&) const = default;
};

/// Pictures that the library's caller supplies.
struct LivePictures {
  std::string name;  ///< What the caller calls the sampler.
  LiveTexture shape;

  bool operator==(const LivePictures&) const = default;
};

using TextureOrigin = std::variant<MediaFile, CubeFiles, std::shared_ptr<const Texels>,
                                   BufferOutput, Keyboard, Silence, MissingMedia, LivePictures>;

/// How a sound is laid out as a texture.
struct SoundLayout {
  enum class Kind : std::uint8_t {
    spectrum_and_wave,  ///< In red: the spectrum in row 0 and the wave in row 1.
    /// Grey, centred on 0.5, with a row for each channel. One texel across is the volume instead.
    wave,
    spectrum,    ///< Grey, in decibels, with a row for each channel.
    amplitudes,  ///< One row of floats, in red: the spectrum on a linear scale.
  };
  Kind kind = Kind::spectrum_and_wave;
  int width = 512;
  /// For `amplitudes`, which are read 60 times a second: how much of the last reading stays, and
  /// whether all readings so far are added up.
  double smoothing = 0;
  bool integrated = false;

  bool operator==(const SoundLayout&) const = default;
};

/// How the shader's host treats a texture when the user says nothing.
struct TextureDefaults {
  Sampling sampling;
  bool flip = true;
  bool repeat_only_power_of_two = false;  ///< Other sizes are clamped, as in WebGL 1.
  /// For video and sound, where the host treats them differently.
  std::optional<Sampling> clip_sampling;
  bool premultiplied = false;              ///< As in TextureInput.
  std::vector<std::string> srgb_samplers;  ///< Those whose pictures are decoded from sRGB.
};

/// A file that takes a sampler over, as the next of several clips that are joined.
struct LaterFile {
  double from = 0;  ///< In seconds.
  MediaFile media;
};

/// What is bound to a sampler.
struct TextureInput {
  TextureOrigin source;
  /// Each of these that is unset follows the pass's TextureDefaults. Buffers, the keyboard and
  /// sounds default to clamping and are never flipped; nor are volumes.
  std::optional<Filter> filter;
  std::optional<Wrap> wrap;
  std::optional<bool> flip;  ///< The bottom row is at v = 0.
  bool spans_frame = false;  ///< As in TextureSource. It goes with `filter`.
  bool red_only = false;     ///< It reads as (red, 0, 0, 1).
  /// Colours are multiplied by alpha, so that filtering leaves no fringes. It stays, as `sound`
  /// does.
  bool premultiplied = false;
  /// Nearly transparent texels of a still take the colour of the nearest that is not, as in a
  /// picture that Godot has imported.
  bool bleeds_colors = false;
  SoundLayout sound;             ///< This stays when the user binds another source.
  std::optional<bool> srgb;      ///< As in TextureSource.
  std::vector<LaterFile> later;  ///< In order.
};

/// The binding for what a user wrote.
inline TextureInput to_input(const TextureSource& source) {
  if (source.file == "@keyboard") return {.source = Keyboard{}};
  return {.source = MediaFile{.file = source.file,
                              .start = source.start,
                              .loops = source.loops,
                              .from_user = true,
                              .raw_format = source.raw_format},
          .filter = source.filter,
          .wrap = source.wrap,
          .flip = source.flip,
          .spans_frame = source.spans_frame,
          .srgb = source.srgb};
}

}  // namespace whorl
