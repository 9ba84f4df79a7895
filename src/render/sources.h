#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "backend/backend.h"
#include "graph/texture_input.h"
#include "media/input.h"
#include "render/services.h"
#include "whorl/renderer.h"

namespace whorl::render {

inline bool is_standard_input(const MediaFile& media) { return media.file == "-"; }

/// The files that `input` reads.
std::vector<std::filesystem::path> files_of(const TextureInput& input);

/// A texture other than a buffer. Samplers that want the same texels share one.
struct Source {
  enum class Type : std::uint8_t { still, video, standard_input, sound, keyboard, live };

  Type type = Type::still;
  TextureInput input;
  backend::TextureShape shape;
  bool flip = false;
  bool premultiply = false;  ///< The input asks for it, and some texel may be transparent.
  bool decode_srgb = false;
  std::optional<media::Clip> clip;                ///< For video, and for sound that is not silence.
  std::shared_ptr<const backend::Texture> still;  ///< See make_still.

  [[nodiscard]] bool has_same_texels(const Source& other) const;
};

/// Describes what `input` gives to a sampler of this kind. Throws Failure if they do not fit.
Source describe_source(const TextureInput& input, const TextureDefaults& defaults,
                       const std::string& sampler, TextureKind kind, const OpenFiles& files,
                       Size frame);

/// How a sampler reads the source, where the input leaves that to its host.
Sampling sampling_of(const Source& source, const TextureDefaults& defaults, Size canvas);

std::unique_ptr<backend::Texture> make_still(const Source& source, const OpenFiles& files,
                                             const backend::Backend& backend);
/// The same, into a texture of the source's shape.
void fill_still(const Source& source, const OpenFiles& files, backend::Texture& texture);

/// For reading only.
ImageView view_of(const media::Image& image);

/// Writes a picture into the source's texture, flipped and converted as it asks.
void write_picture(const Source& source, const ImageView& picture, backend::Texture& texture);

}  // namespace whorl::render
