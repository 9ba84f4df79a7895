#pragma once

#include "model/composer.h"

namespace whorl::studio {

/// A sampler, and what it reads.
struct Channel {
  std::string sampler;  ///< In a scene, with its layer's name before it.
  QString title;        ///< Without that name.
  /// As parse_texture_source reads it, with a file's whole path. Empty if it has no texture.
  std::string source;
  bool is_read =
      true;  ///< Shadertoy's four channels are listed even while the shader ignores them.

  bool operator==(const Channel&) const = default;
};

/// Those of one layer, or if it is null of the whole input, in alphabetical order.
std::vector<Channel> channels_of(const Composer& composer, const Layer* layer);

}  // namespace whorl::studio
